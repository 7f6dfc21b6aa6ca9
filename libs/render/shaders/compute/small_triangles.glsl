// The route for a small triangle: one lane tests every sample in its bounds.
#include "visibility.glsl"

void draw_small(ScreenTriangle triangle, Rectangle bounds) {
    Brush brush = brush_of(triangle);
    EdgeSteps steps = edge_steps(triangle);
    ivec3 step_right = steps.right * steps_per_pixel;
    ivec3 step_down = steps.down * steps_per_pixel;

    // Each of a pixel's samples makes a grid of its own, and tiny triangles miss most of the grids altogether.
    for (uint sample_index = 0; sample_index < samples; ++sample_index) {
        ivec2 offset = sample_offset(sample_index);
        Rectangle pixels = pixels_in(bounds, offset, offset);
        if (is_empty(pixels)) continue;

        ivec2 first = pixels.low * steps_per_pixel + offset;
        ivec3 edges = edge_values(triangle, first);
        Cursor cursor = cursor_at(brush.plane, first, sample_index);

        // One loop and not two, so that a subgroup runs for its largest count and not its widest times its tallest.
        ivec2 size = size_of(pixels);
        ivec3 edges_to_next_row = step_down - size.x * step_right;
        Cursor to_next_row = step_of(ivec2(-size.x, 1));
        vec2 end = cursor.from_origin + vec2(size * steps_per_pixel);
        do {
            if (are_all_inside(edges)) draw_sample(brush, cursor);
            edges += step_right;
            cursor.from_origin.x += steps_per_pixel;
            cursor.index += int(samples);
            if (cursor.from_origin.x == end.x) {
                edges += edges_to_next_row;
                advance(cursor, to_next_row);
            }
        } while (cursor.from_origin.y < end.y);
    }
}
