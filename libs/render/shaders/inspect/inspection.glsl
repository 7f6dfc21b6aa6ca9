// What the passes share that draw over a finished frame.
#ifndef CULLIS_RENDER_INSPECTION_GLSL
#define CULLIS_RENDER_INSPECTION_GLSL

#include "geometry.glsl"

#define inspection frame.inspection
#define phases_of_meshlet(number) inspection.drawn.at[number]
#define phases_of_slot(slot) inspection.drawn.at[frame.placed_meshlets + (slot)]

bool is_in_image(Instance instance) {
    return instance.mesh != none && instance.view_mask != 0;
}

/// Unlike a kept instance's, this is there whether or not it was culled.
mat3x4 relative_from_mesh_of(Instance instance) {
    return relative_to(frame.origin_anchor, frame.origin_offset, instance.world_from_mesh, instance.anchor);
}

#endif
