// The route for every other triangle: many lanes share it, each taking lines of samples that cross it.
//
// A lane finds exactly where its line enters and leaves the triangle, so it visits covered samples only, and a long
// sliver costs its length and not its bounds. Lines are columns, which puts neighbouring lanes on neighbouring
// addresses, except in a thin upright triangle, which has too few. Below, u counts across the lines and v along them.
#extension GL_KHR_shader_subgroup_quad : require

#include "visibility.glsl"

struct Lines {
    bool are_rows;
    /// In (u, v).
    Rectangle pixels;
    /// One for each sample of each pixel across.
    uint count;
    /// In samples, roughly.
    float longest;
};

ivec2 swap_if(bool swaps, ivec2 point) {
    return swaps ? point.yx : point;
}

Lines lines_of(ScreenTriangle triangle) {
    Rectangle bounds = bounds_of(triangle.a, triangle.b, triangle.c);
    Rectangle pixels = pixels_in(bounds);
    ivec2 size = size_of(pixels);
    // The longest row and the longest column.
    vec2 lengths = float(twice_area(triangle.a, triangle.b, triangle.c)) / steps_per_pixel / vec2(size_of(bounds).yx);
    lengths = min(lengths, vec2(size));

    const int thin_pixels = 16;
    // Every lane that shares the triangle must agree on this, so it is decided in integers.
    bool are_rows = size.y > size.x && twice_area(triangle.a, triangle.b, triangle.c) <
                                           int64_t(size_of(bounds).y) * (thin_pixels * steps_per_pixel);
    return Lines(are_rows, Rectangle(swap_if(are_rows, pixels.low), swap_if(are_rows, pixels.high)),
                 uint(swap_if(are_rows, size).x) * samples, are_rows ? lengths.x : lengths.y);
}

/// Narrows a line's span of pixels, `low` to `high`, to those inside one edge. `start` is its sample in pixel 0.
void narrow(ivec2 from, ivec2 to, bool is_row, ivec2 start, inout int low, inout int high) {
    ivec2 along = swap_if(is_row, to - from);
    // An edge that runs along the lines is a side of the bounds, which has cut them already.
    if (along.x == 0) return;

    // Floats find the pixel nearest the crossing: each term is under 2^16 pixels where it matters, so they err by under
    // 0.05. The edge's value there is under 0.55 × 2^8 × 2^23, so it is exact, and it says which side the pixel is on.
    // A crossing far off the image is held just off it, where either answer will do.
    ivec2 from_start = swap_if(is_row, from) - start;
    float crossing = float(from_start.y) - float(from_start.x) * (float(along.y) / float(along.x));
    int pixel = int(roundEven(clamp(crossing / steps_per_pixel, -2, 16384 + 2)));
    bool is_inside = edge_value(from, to, swap_if(is_row, start + ivec2(0, pixel * steps_per_pixel))) >= 0;

    bool enters = along.x > 0 != is_row;
    if (enters) {
        low = max(low, pixel + int(!is_inside));
    } else {
        high = min(high, pixel + int(is_inside));
    }
}

/// How many steps a lane should idle so that the four samples of a pixel, which share a sector of memory, are drawn
/// together as one atomic. This only sets the pace, so it does no harm that lanes which have left give rubbish.
int lead_in(int first, int end, int stride) {
    const int most_steps = 8;
    if (samples == 1) return 0;
    int earliest = first < end ? first : 1 << 30;
    earliest = min(earliest, subgroupQuadSwapHorizontal(earliest));
    earliest = min(earliest, subgroupQuadSwapVertical(earliest));
    int steps = first - earliest >> findLSB(stride);
    return first < end && steps > 0 && steps <= most_steps ? steps : 0;
}

/// One of `count` equal parts of some work.
struct Share {
    uint index;
    uint count;
};

/// Draws a share of the lines, and on each a share of the samples; `of_each_line.count` is a power of two.
void draw_lines(ScreenTriangle triangle, Lines lines, Share of_lines, Share of_each_line) {
    Brush brush = brush_of(triangle);
    Rectangle bounds = bounds_of(triangle.a, triangle.b, triangle.c);
    int stride = int(of_each_line.count);
    Cursor along_line = step_of(swap_if(lines.are_rows, ivec2(0, stride)));
    int least_u = swap_if(lines.are_rows, bounds.low).x;
    int end_u = swap_if(lines.are_rows, bounds.high).x;

    for (uint line = of_lines.index; line < lines.count; line += of_lines.count) {
        uint sample_index = line % samples;
        ivec2 start = swap_if(lines.are_rows, sample_offset(sample_index));
        start.x += (lines.pixels.low.x + int(line / samples)) * steps_per_pixel;
        int low = lines.pixels.low.y;
        int high = start.x >= least_u && start.x < end_u ? lines.pixels.high.y : low;
        narrow(triangle.a, triangle.b, lines.are_rows, start, low, high);
        narrow(triangle.b, triangle.c, lines.are_rows, start, low, high);
        narrow(triangle.c, triangle.a, lines.are_rows, start, low, high);

        int first = low + (int(of_each_line.index) - low & stride - 1);
        int v = first - stride * lead_in(first, high, stride);
        Cursor cursor =
            cursor_at(brush.plane, swap_if(lines.are_rows, start + ivec2(0, v * steps_per_pixel)), sample_index);
        for (; v < high; v += stride) {
            if (samples == 1 || v >= first) draw_sample(brush, cursor);
            advance(cursor, along_line);
        }
    }
}
