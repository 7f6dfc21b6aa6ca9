// Shades the surfaces that won the depth passes.
#version 460

#include "fragment.glsl"
#include "rays.glsl"
#include "shading.glsl"

layout(early_fragment_tests) in;

layout(location = 0) out vec4 target;

/// One of the samples that this fragment won. Its mask also has those that it lost.
uint own_sample(uvec2 pixel) {
    for (uint i = 0; i + 1 < samples; ++i) {
        uint id = frame.surfaces.at[index_of_sample(pixel, i)];
        if ((gl_SampleMaskIn[0] >> i & 1) == 0 || id == none || id >> triangle_bits != corner_id >> triangle_bits)
            continue;
        if (triangle_of(id).corners.x == within_meshlet(corner_id)) return i;
    }
    return samples - 1;
}

void main() {
    apply_mask();
    vec2 factors = perspective_factors();
    // Lanes that only help with gradients can lie past the edge of an image of odd size.
    vec2 centre = min(gl_FragCoord.xy, frame.extent - 0.5);
    Surface surface;
    surface.material = material;
    surface.to_eye = -normalize(ray_through(gl_FragCoord.xy * steps_per_pixel).direction);
    surface.side = gl_FrontFacing ? 1 : -1;
    surface.is_sunlit = !shadowed || is_sunlit(uvec2(centre), own_sample(uvec2(centre)));
    surface.position = centre * steps_per_pixel;
    surface.distance = distance;
    surface.normal = normal;
    surface.mapping = Mapping(uvs, tangent, colour);
    surface.uv_gradient = uv_gradient();
    surface.position_gradient = mat2x3(dFdxFine(central_position) * factors.x, dFdyFine(central_position) * factors.y);
    // Down crossed with across points at the eye.
    surface.face_normal = surface.side * cross(surface.position_gradient[1], surface.position_gradient[0]);
    const float largest_half_float = 65504;
    target = min(shade_opaque(surface), largest_half_float);
}
