// Where on the screen a masked triangle is solid. Two shaders may draw the same triangle, and must agree to the bit.
#include "geometry.glsl"
#include "textures.glsl"

/// Each member is a value at the first corner, and its steps to the second and the third.
struct Mask {
    /// Clip space's x, y and w.
    mat3 clip;
    Lookup base_colour;
    vec3 alpha;
    float cutoff;
};

Mask mask_of(uint id) {
    PlacedTriangle triangle = triangle_of(id);
    precise mat3 clip;
    precise mat3x4 uvs;
    precise vec3 alpha;
    [[unroll]] for (uint i = 0; i < 3; ++i) {
        vec3 position = vertex_of(triangle, i).position;
        Mapping mapping = mapping_of(triangle.meshlet, triangle.corners[i], turning_of(triangle.instance));
        clip[i] = to_clip(frame.clip_from_relative, triangle.instance.relative_from_mesh, position).xyw;
        uvs[i] = mapping.uvs;
        alpha[i] = mapping.colour.a * frame.materials.at[triangle.material].alpha;
        if (i == 0) continue;
        clip[i] -= clip[0];
        uvs[i] -= uvs[0];
        alpha[i] -= alpha[0];
    }
    return Mask(clip, lookup_of(triangle.material, base_colour_role, uvs[0], mat2x4(uvs[1], uvs[2])), alpha,
                frame.materials.at[triangle.material].alpha_cutoff);
}

/// The point `corner + s × first step + t × second step` lands on p where its xy - p w is 0, which is two linear
/// equations in s and t. Moving p by dp adds w dp to their right-hand side.
bool is_solid(Mask mask, vec2 position) {
    precise vec2 p = position * frame.inverse_viewport_scale - 1;
    precise vec2 corner = mask.clip[0].xy - p * mask.clip[0].z;
    precise vec2 first = mask.clip[1].xy - p * mask.clip[1].z;
    precise vec2 second = mask.clip[2].xy - p * mask.clip[2].z;
    precise float scale = 1 / (first.x * second.y - first.y * second.x);
    precise mat2 solver = mat2(vec2(second.y, -first.y) * scale, vec2(-second.x, first.x) * scale);
    // Snapping can put a sample outside the true triangle, far outside a sliver.
    precise vec2 weights = combine(solver, -corner);
    weights = mix(clamp(weights, 0, 1), vec2(0), isnan(weights));

    precise float w = mask.clip[0].z + weights.x * mask.clip[1].z + weights.y * mask.clip[2].z;
    precise vec2 per_pixel = w * steps_per_pixel * frame.inverse_viewport_scale;
    Lookup corners = mask.base_colour;
    precise vec2 place = corners.place + combine(corners.steps, weights);
    precise mat2 steps =
        mat2(combine(corners.steps, solver[0]) * per_pixel.x, combine(corners.steps, solver[1]) * per_pixel.y);
    precise float alpha = mask.alpha.x + weights.x * mask.alpha.y + weights.y * mask.alpha.z;
    return is_solid(Lookup(corners.word, place, steps), alpha, mask.cutoff);
}
