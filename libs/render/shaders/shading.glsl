// The one shading function of both rasterisers: a material, its textures, and the light.
#include "geometry.glsl"
#include "lighting.glsl"
#include "lights/punctual.glsl"
#include "textures.glsl"
#include "tonemap.glsl"

/// A point of a triangle. A gradient is the change over one pixel across, and over one down.
struct Surface {
    uint material;
    /// Of unit length.
    vec3 to_eye;
    /// 1 if the eye sees the front, else -1.
    float side;
    /// The triangle's own normal, and the interpolated one or zero: out of the front, and of any length.
    vec3 face_normal;
    vec3 normal;

    /// Whether the sun reaches it.
    bool is_sunlit;

    // Only lights need these: where on the image it is, in sub-pixel steps, and how far along the view's axis.
    vec2 position;
    float distance;

    // Only textures need these.
    Mapping mapping;
    mat2x4 uv_gradient;
    mat2x3 position_gradient;
};

bool is_sunlit(uvec2 pixel, uint sample_index) {
    return !shadowed || (frame.shadowing.sunlit.at[index_of_pixel(pixel)] >> sample_index & 1) != 0;
}

Lookup lookup_of(Surface surface, uint role) {
    return lookup_of(surface.material, role, surface.mapping.uvs, surface.uv_gradient);
}

vec4 texel_of(Surface surface, uint role) {
    return textured ? texel_at(lookup_of(surface, role)) : vec4(1);
}

/// The tangent that a texture's UVs imply: the way that u rises, and the sign that turns the bitangent to where v
/// falls.
vec4 implied_tangent(Lookup lookup, Surface surface, vec3 normal) {
    vec2 across = lookup.steps[0];
    vec2 down = lookup.steps[1];
    float orientation = sign(across.x * down.y - across.y * down.x);
    vec3 rising_u = direction_of(surface.position_gradient * vec2(down.y, -across.y) * orientation, vec3(0));
    vec3 falling_v = surface.position_gradient * vec2(down.x, -across.x) * orientation;
    return vec4(rising_u, dot(cross(normal, rising_u), falling_v) < 0 ? -1 : 1);
}

/// Of unit length, on the side that the eye sees.
vec3 normal_of(Surface surface, Material material) {
    vec3 normal = surface.normal == vec3(0) ? surface.face_normal : surface.normal;
    normal = direction_of(normal, surface.side * surface.to_eye);
    if (!textured || material.textures[normal_role] == none) return surface.side * normal;

    Lookup lookup = lookup_of(surface, normal_role);
    vec4 given = surface.mapping.tangent;
    if (given.xyz == vec3(0)) given = implied_tangent(lookup, surface, normal);
    vec3 tangent = direction_of(given.xyz - normal * dot(normal, given.xyz), vec3(0));
    vec3 bitangent = cross(normal, tangent) * (given.w < 0 ? -1 : 1);
    vec3 bent = (2 * texel_at(lookup).rgb - 1) * vec3(vec2(material.normal_scale), 1);
    return surface.side * direction_of(mat3(tangent, bitangent, normal) * bent, normal);
}

Finish finish_of(Surface surface, Material material, vec3 base_colour) {
    Finish finish;
    finish.emissive = material.emissive * texel_of(surface, emissive_role).rgb;
    finish.openness = textured ? mix(1, texel_of(surface, occlusion_role).r, material.occlusion_strength) : 1;
    vec4 texel = texel_of(surface, metallic_roughness_role);
    if ((material.flags & specular_glossiness_flag) != 0) {
        finish.reflectance = material.specular * texel.rgb;
        finish.diffuse = base_colour * (1 - largest_of(finish.reflectance));
        finish.roughness = 1 - (1 - material.roughness) * texel.a;
    } else {
        float metallic = material.metallic * texel.b;
        finish.reflectance = mix(vec3(dielectric_reflectance), base_colour, metallic);
        finish.diffuse = base_colour * (1 - metallic);
        finish.roughness = material.roughness * texel.g;
    }
    return finish;
}

/// Takes out of the diffuse colour what passes straight through, and gives its share of the light from behind.
///
/// One alpha can pass only the grey part of a colour, so the tint stays diffuse. So does a little of the rest, more so
/// the rougher it is, since with no refraction nothing else would show that the surface is there.
float take_transmitted(inout Finish finish, float transmission, float n_dot_v) {
    float grey = min(min(finish.diffuse.r, finish.diffuse.g), finish.diffuse.b);
    float passing = transmission * grey * mix(0.9, 0.5, finish.roughness);
    finish.diffuse -= passing;
    return passing * (1 - largest_of(fresnel(finish.reflectance, vec3(1), clamp(n_dot_v, 0, 1))));
}

/// For `display`: radiance and 1, or an unlit colour and 0. `alpha` is 1 unless the surface `is_layer`.
vec4 shade(Surface surface, const bool is_layer, out float alpha) {
    Material material = frame.materials.at[surface.material];
    vec4 base = vec4(material.base_colour, material.alpha);
    if (textured) base *= surface.mapping.colour * texel_of(surface, base_colour_role);
    alpha = is_layer && (material.flags & alpha_flag) != 0 ? base.a : 1;
    if (is_layer && material.alpha_cutoff > 0) alpha = step(material.alpha_cutoff, alpha);
    if (is_layer && alpha == 0) return vec4(0);
    if ((material.flags & unlit_flag) != 0) return vec4(base.rgb, 0);

    Finish finish = finish_of(surface, material, base.rgb);
    vec3 normal = normal_of(surface, material);
    float opacity = 1;
    if (is_layer && material.transmission > 0) {
        float transmission = material.transmission * texel_of(surface, transmission_role).r;
        opacity -= take_transmitted(finish, transmission, dot(normal, surface.to_eye));
    }
    vec3 radiance = ambient_light(finish, normal, surface.to_eye);
    if (surface.is_sunlit)
        radiance += frame.sun_irradiance * direct_light(finish, normal, surface.to_eye, frame.to_sun);
    if (has_lights) radiance += punctual_light(finish, normal, surface.to_eye, surface.position, surface.distance);
    // A highlight on clear glass outshines what is behind it.
    if (is_layer) opacity = clamp(largest_of(radiance), opacity, 1);
    alpha *= opacity;
    return vec4(radiance / opacity, 1);
}

vec4 shade_opaque(Surface surface) {
    float alpha;
    return shade(surface, false, alpha);
}
