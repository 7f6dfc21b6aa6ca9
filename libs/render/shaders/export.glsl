// What both rasterisers' exports write.
#include "frame.glsl"

layout(push_constant, scalar) uniform Constants {
    ExportPass pass;
};

/// `number` is that of the sample's placed meshlet. It means nothing where the depth's bits are 0.
void export_sample(uint index, uint depth_bits, uint number) {
    uint value = depth_bits;
    if (pass.what != export_depth) value = depth_bits == 0 ? none : number;
    if (pass.what == export_slot && value != none) value = slot_of(frame.owners.at[number]);
    pass.target.at[index] = value;
}
