// Raises a ceiling over each caster's box. A lane a slot.
#version 460

#include "casters.glsl"

/// Across the rays: far more than rounding can move a caster's box, a ray or a cell's side by.
vec2 padding_for(PlacedCaster caster, Box box, Grid grid) {
    vec2 from_middle = abs(box.centre.xy - grid.centre) + reach_of(box).xy + grid.scale;
    vec2 size = from_middle + length(box.centre) + length(reach_of(box)) + length(transpose(caster.rows)[3]);
    // Far out, the cells crowd together in floats, which the square allows for.
    return 1e-5 * size + 1e-6 * from_middle * from_middle / grid.scale;
}

/// Whether no side of the box's outline has all of a cell beyond it.
bool may_touch(Box box, vec2 padding, vec2 low, vec2 high) {
    bool touches = true;
    [[unroll]] for (uint axis = 0; axis < 3; ++axis) {
        vec2 normal = vec2(box.half_axes[axis].y, -box.half_axes[axis].x);
        float reach = dot(abs(vec3(normal, 0) * box.half_axes), vec3(1)) + dot(abs(normal), padding);
        vec2 at_low = normal * (low - box.centre.xy);
        vec2 at_high = normal * (high - box.centre.xy);
        touches =
            touches && !(dot(min(at_low, at_high), vec2(1)) > reach || dot(max(at_low, at_high), vec2(1)) < -reach);
    }
    return touches;
}

void raise_over(Box box, vec2 padding, Grid grid) {
    const int most_cells_across = 16;
    vec3 reach = reach_of(box);
    ivec2 first = cell_at(box.centre.xy - reach.xy - padding, grid);
    ivec2 last = cell_at(box.centre.xy + reach.xy + padding, grid);
    int level = min(findMSB(max(last.x - first.x, last.y - first.y) / most_cells_across) + 1, int(ceiling_levels) - 1);
    uint key = key_of(box.centre.z + reach.z);
    for (int y = first.y >> level; y <= last.y >> level; ++y) {
        for (int x = first.x >> level; x <= last.x >> level; ++x) {
            ivec2 cell = ivec2(x, y);
            if (may_touch(box, padding, start_of(cell << level, grid), start_of(cell + 1 << level, grid))) {
                atomicMax(pass.ceiling.at[word_of(level, cell)], key);
            }
        }
    }
}

void main() {
    Grid grid = grid_of(pass.ceiling);
    for (uint item = gl_GlobalInvocationID.x; item < pass.count; item += lane_count()) {
        PlacedCaster caster = PlacedCasters(pass.target).at[item];
        if (!casts(caster)) continue;
        Box box = box_of(caster);
        raise_over(box, padding_for(caster, box, grid), grid);
    }
}
