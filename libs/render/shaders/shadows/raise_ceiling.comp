// Raises a ceiling over each caster's box. A lane a slot.
#version 460

#include "casters.glsl"

/// In the ceiling's axes.
struct Box {
    vec3 centre;
    mat3 half_axes;
    /// Across the rays: far more than rounding can move the box, a ray or a cell's side by.
    float padding;
};

/// Whether no side of the box's outline has all of a cell beyond it.
bool may_touch(Box box, vec2 low, vec2 high) {
    bool touches = true;
    [[unroll]] for (uint axis = 0; axis < 3; ++axis) {
        vec2 normal = vec2(box.half_axes[axis].y, -box.half_axes[axis].x);
        float reach = dot(abs(vec3(normal, 0) * box.half_axes), vec3(1)) + dot(abs(normal), vec2(box.padding));
        vec2 at_low = normal * (low - box.centre.xy);
        vec2 at_high = normal * (high - box.centre.xy);
        touches =
            touches && !(dot(min(at_low, at_high), vec2(1)) > reach || dot(max(at_low, at_high), vec2(1)) < -reach);
    }
    return touches;
}

void raise_over(Box box, float scale) {
    const int most_cells_across = 16;
    vec3 reach = abs(box.half_axes[0]) + abs(box.half_axes[1]) + abs(box.half_axes[2]);
    ivec2 first = cell_at(box.centre.xy - reach.xy - box.padding, scale);
    ivec2 last = cell_at(box.centre.xy + reach.xy + box.padding, scale);
    int level = min(findMSB(max(last.x - first.x, last.y - first.y) / most_cells_across) + 1, int(ceiling_levels) - 1);
    uint key = key_of(box.centre.z + reach.z);
    for (int y = first.y >> level; y <= last.y >> level; ++y) {
        for (int x = first.x >> level; x <= last.x >> level; ++x) {
            ivec2 cell = ivec2(x, y);
            if (may_touch(box, start_of(cell << level, scale), start_of(cell + 1 << level, scale))) {
                atomicMax(pass.ceiling.at[word_of(level, cell)], key);
            }
        }
    }
}

void main() {
    float scale = scale_of(pass.ceiling);
    for (uint item = gl_GlobalInvocationID.x; item < pass.count; item += lane_count()) {
        PlacedCaster caster = PlacedCasters(pass.target).at[item];
        if (!casts(caster)) continue;
        Mesh mesh = frame.meshes.at[casting_mesh(frame.instances.at[slot_of(caster)].mesh)];
        mat4x3 transform = transpose(caster.rows * ceiling_axes());
        vec3 half_extent = 0.5 * mesh.bounds_max - 0.5 * mesh.bounds_min;
        Box box;
        box.centre = transform * vec4(0.5 * mesh.bounds_min + 0.5 * mesh.bounds_max, 1);
        [[unroll]] for (uint axis = 0; axis < 3; ++axis)
            box.half_axes[axis] = transform[axis] * half_extent[axis];
        // Far out, the map's cells crowd together in floats, which the square allows for.
        float size = length(box.centre) + length(box.half_axes[0]) + length(box.half_axes[1]) +
                     length(box.half_axes[2]) + length(transform[3]) + scale;
        box.padding = size * (1e-5 + 1e-6 * size / scale);
        raise_over(box, scale);
    }
}
