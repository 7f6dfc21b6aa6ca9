// What both rasterisers' exports write.
#include "frame.glsl"

layout(push_constant, scalar) uniform Constants {
    ExportPass pass;
};

/// `id` is a placed meshlet's number, above the bits of a triangle. It means nothing where the depth's bits are 0.
void export_sample(uint index, uint depth_bits, uint id) {
    uint value = depth_bits;
    if (pass.what != export_depth) value = depth_bits == 0 ? none : id;
    if (pass.what == export_slot && value != none) value = slot_of(frame.owners.at[id >> triangle_bits]);
    pass.target.at[index] = value;
}
