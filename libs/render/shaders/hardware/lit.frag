// Shades the surfaces that won the depth passes.
#version 460

#include "rays.glsl"
#include "shading.glsl"

layout(early_fragment_tests) in;

#define VARYING in
#include "varyings.glsl"

layout(location = 0) out vec4 radiance;

/// What turns a varying's difference from the neighbouring pixel into its true gradient at this one. A varying times
/// 1/w is linear on the screen, as is 1/w, which makes the factor the neighbour's 1/w over this pixel's.
vec2 perspective_factors() {
    float own = gl_FragCoord.w;
    vec2 towards_neighbour = 1 - 2 * vec2(ivec2(gl_FragCoord.xy) & 1);
    return 1 + towards_neighbour * vec2(dFdxFine(own), dFdyFine(own)) / own;
}

void main() {
    vec2 factors = perspective_factors();
    Surface surface;
    surface.material = material;
    surface.to_eye = -normalize(ray_through(gl_FragCoord.xy * steps_per_pixel).direction);
    surface.side = gl_FrontFacing ? 1 : -1;
    surface.normal = normal;
    surface.mapping = Mapping(uvs, tangent);
    surface.uv_gradient = mat2x4(dFdxFine(central_uvs) * factors.x, dFdyFine(central_uvs) * factors.y);
    surface.position_gradient = mat2x3(dFdxFine(central_position) * factors.x, dFdyFine(central_position) * factors.y);
    // Down crossed with across points at the eye.
    surface.face_normal = surface.side * cross(surface.position_gradient[1], surface.position_gradient[0]);

    const float largest_half_float = 65504;
    radiance = vec4(min(shade(surface), largest_half_float), 1);
}
