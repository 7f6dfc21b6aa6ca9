// Flat shading under a sun and a sky, with haze.
#version 460

#include "uniforms.glsl"

layout(binding = 1) uniform sampler2DShadow shadow_map;

layout(location = 0) in vec3 position;
layout(location = 1) flat in uint instance;

layout(location = 0) out vec4 colour;

const vec3 sun_light = vec3(0.95, 0.82, 0.62);
const vec3 sky_light = vec3(0.36, 0.43, 0.56);
const vec3 ground_light = vec3(0.30, 0.26, 0.23);
const vec3 haze = vec3(0.56, 0.72, 0.92);
const float haze_distance_m = 900;
const vec3 window_colour = vec3(0.05, 0.10, 0.17);
const float window_spacing_m = 3;

/// How much of the pixel a wall's windows cover.
float window_cover(vec3 normal) {
    vec2 cell = vec2(abs(normal.x) > 0.5 ? position.z : position.x, position.y) / window_spacing_m;
    vec2 inside = vec2(0.22, 0.27) - abs(fract(cell) - 0.5);
    vec2 cover = clamp(inside / max(fwidth(cell), 1e-6) + 0.5, 0, 1);
    return abs(normal.y) < 0.5 ? cover.x * cover.y : 0;
}

float sun_cover(vec3 normal) {
    const float lift_m = 0.2;  // two texels, so that no surface shadows itself
    vec4 from_sun = sun_from_world * vec4(position + lift_m * normal, 1);
    vec3 towards_sun = -normalize(transpose(sun_from_world)[2].xyz);
    float lit = 0;
    for (int tap = 0; tap < 4; ++tap) {
        vec2 offset = (vec2(tap & 1, tap >> 1) - 0.5) / textureSize(shadow_map, 0);
        lit += texture(shadow_map, vec3(from_sun.xy / 2 + 0.5 + offset, min(from_sun.z, 1))) / 4;
    }
    return max(dot(normal, towards_sun), 0) * lit;
}

void main() {
    vec3 normal = normalize(cross(dFdy(position), dFdx(position)));
    vec4 paint = instances[instance].colour;
    vec3 albedo = mix(paint.rgb, window_colour, instances[instance].windows * window_cover(normal));
    vec3 light = mix(ground_light, sky_light, normal.y / 2 + 0.5) + sun_light * sun_cover(normal);
    float distance_m = 1 / gl_FragCoord.w;
    colour = vec4(mix(haze, albedo * light, exp(-distance_m / haze_distance_m)), paint.a);
}
