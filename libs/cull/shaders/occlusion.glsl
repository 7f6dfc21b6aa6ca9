// The occlusion test. Every step errs towards drawing.
#include "footprint.glsl"
#include "pyramid.glsl"

/// The pixels from `first` to `last`, both included.
struct Pixels {
    uvec2 first;
    uvec2 last;
};

uvec2 texels_across(Pixels pixels, uint pyramid_level) {
    return texel_of(pixels.last, pyramid_level) - texel_of(pixels.first, pyramid_level) + 1;
}

/// The finest level at which the pixels span at most two texels each way.
uint coarse_level(Pixels pixels) {
    // At most 2^(L+1) apart always fits level L, and more than twice that never does.
    uvec2 apart = pixels.last - pixels.first;
    uint finer = max(findMSB(max(max(apart.x, apart.y), 1u) - 1) - 1, 0);
    return all(lessThanEqual(texels_across(pixels, finer), uvec2(2))) ? finer : finer + 1;
}

/// The finest level, from a coarse one down, at which the pixels span few enough texels to be worth reading.
uint fine_level(Pixels pixels, uint pyramid_level) {
    // An ordered list is for a hardware rasteriser, to which a triangle saved is worth more.
    const uint most_texels = is_ordered ? 96 : 32;
    for (; pyramid_level > 0; --pyramid_level) {
        uvec2 finer = texels_across(pixels, pyramid_level - 1);
        if (finer.x * finer.y > most_texels) break;
    }
    return pyramid_level;
}

/// Whether every texel under the pixels is nearer than `key`. Each step has `batch` loads in flight at once.
bool all_nearer(Pixels pixels, uint pyramid_level, uint key, const uint batch) {
    uvec2 size = texels_across(pixels, pyramid_level);
    uint row_length = last_texel(pyramid_level).x + 1;
    uint row = texel_index(pyramid_level, texel_of(pixels.first, pyramid_level));
    uint last = row + (size.y - 1) * row_length + size.x - 1;
    uint x = 0;
    do {
        uint farthest = nearest_key;
        [[unroll]] for (uint i = 0; i < batch; ++i) {
            farthest = min(farthest, ConstUints(setup.pyramid).at[min(row + x, last)]);
            bool ends_row = ++x == size.x;
            x = ends_row ? 0 : x;
            row += ends_row ? row_length : 0;
        }
        if (farthest <= key) return false;
    } while (row + x <= last);
    return true;
}

/// Our own rasteriser holds a sample's depth within its triangle's range. Hardware only interpolates, and Vulkan asks
/// no precision of that, so this share of the range is allowed.
const float interpolation_error = 1.0 / 256;

/// The nearest depth that a sample of the box's contents can have.
float nearest_depth(Footprint footprint) {
    // The viewport's transform adds two roundings.
    vec2 depths = clamp(footprint.depths, 0, 1) * setup.screen.depth_scale + setup.screen.depth_offset;
    float overshoot = abs(depths.y - depths.x) * interpolation_error + 2 * unit_roundoff * setup.screen.depth_offset;
    return towards_camera() > 0 ? max(depths.x, depths.y) + overshoot : min(depths.x, depths.y) - overshoot;
}

/// Whether the host will discard every sample that the box's contents can have.
bool is_cut_away(Footprint footprint) {
    vec4 plane = setup.screen.cut_away;
    if (plane.xyz == vec3(0)) return false;
    vec2 depths = footprint.depths + vec2(-1, 1) * (footprint.depths.y - footprint.depths.x) * interpolation_error;
    vec3 at_low = plane.xyz * vec3(footprint.low, depths.x);
    vec3 at_high = plane.xyz * vec3(footprint.high, depths.y);
    // Each side rounds its sum about four times, in terms as large as these.
    float magnitude = dot(max(abs(at_low), abs(at_high)), vec3(1)) + dot(abs(plane.xy), setup.screen.extent);
    return dot(min(at_low, at_high), vec3(1)) + plane.w > 16 * unit_roundoff * (magnitude + abs(plane.w));
}

/// Whether all of the box is cut away, or strictly behind what phase one drew. A tie is not hidden, since a tie can win
/// the sample.
bool occluded(Footprint footprint) {
    if (!footprint.is_bounded) return false;
    if (is_cut_away(footprint)) return true;
    vec2 last = vec2(setup.screen.extent - 1);
    Pixels pixels = Pixels(uvec2(clamp(footprint.low, vec2(0), last)), uvec2(clamp(footprint.high, vec2(0), last)));
    uint key = key_of(nearest_depth(footprint));
    if (level < level_full) return all_nearer(pixels, coarse_level(pixels), key, 4);
    return all_nearer(pixels, fine_level(pixels, coarse_level(pixels)), key, 8);
}
