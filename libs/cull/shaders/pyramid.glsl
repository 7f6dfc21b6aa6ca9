// Where the depth pyramid's texels are. A texel of level L holds the farthest depth of every sample in an aligned
// square of 2^(L+1) pixels a side.
#include "passes.h"

uvec2 texel_of(uvec2 pixel, uint level) {
    return pixel >> (level + 1);
}

uvec2 last_texel(Frames frames, uint level) {
    return texel_of(frames.at[0].extent - 1, level);
}

uint texel_index(Frames frames, uint level, uvec2 texel) {
    return frames.at[0].pyramid_level_starts[level] + texel.y * (last_texel(frames, level).x + 1) + texel.x;
}
