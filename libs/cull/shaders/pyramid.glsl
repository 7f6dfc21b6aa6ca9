// The depth pyramid. A texel of level L holds the farthest depth of every sample in an aligned square of 2^(L+1) pixels
// a side, counted from the first pixel that the viewport touches. The includer defines `setup`.
#ifndef CULLIS_CULL_PYRAMID_GLSL
#define CULLIS_CULL_PYRAMID_GLSL

/// Texels hold depth as a key that is greater where nearer, whichever way depth runs, and that an integer atomic can
/// compare: floats that are not negative are in the order of their bits, and flipping the bits reverses it exactly.
uint key_of(float depth) {
    return (floatBitsToUint(clamp(depth, 0, 1)) & 0x7FFFFFFF) ^ setup.screen.depth_flip;
}

const uint nearest_key = 0xFFFFFFFFu;

/// 1 if depth rises towards the camera, else -1.
float towards_camera() {
    return setup.screen.depth_flip == 0 ? 1 : -1;
}

uvec2 texel_of(uvec2 pixel, uint pyramid_level) {
    return pixel >> (pyramid_level + 1);
}

uvec2 last_texel(uint pyramid_level) {
    return texel_of(setup.screen.extent - 1, pyramid_level);
}

uint texel_index(uint pyramid_level, uvec2 texel) {
    return setup.pyramid_level_starts[pyramid_level] + texel.y * (last_texel(pyramid_level).x + 1) + texel.x;
}

#endif
