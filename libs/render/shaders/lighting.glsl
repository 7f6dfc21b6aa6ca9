// glTF's model of reflection, under lights and a grey environment. By the built-in sun, a white, matt surface that
// faces up comes out at about 1, so that the tonemapper shows base colours as they are.
#ifndef CULLIS_RENDER_LIGHTING_GLSL
#define CULLIS_RENDER_LIGHTING_GLSL

#include "frame.glsl"

const float pi = 3.14159265;
const float sky_radiance = 0.56;
/// Bright enough that ceilings, and metal that mirrors the ground, can be read.
const float ground_radiance = 0.26;
/// The environment is this much brighter towards the sun, which tells apart the walls that the sun does not reach.
const float sunward_radiance = 0.11;
const float dielectric_reflectance = 0.04;
/// A smoother surface would mirror the sun into less than a pixel, which sparkles.
const float least_roughness = 0.08;

/// The environment's radiance about a direction. Blur runs from 0, for a mirror, to 1, for a whole hemisphere.
float environment(vec3 direction, float blur) {
    float horizon_width = mix(0.1, 1.5, blur);
    float sky_share = smoothstep(-horizon_width, horizon_width, dot(direction, frame.up));
    return frame.daylight *
           (mix(ground_radiance, sky_radiance, sky_share) + sunward_radiance * dot(direction, frame.sunward));
}

/// Schlick's approximation of Fresnel reflectance, from `head_on` to `grazing`.
vec3 fresnel(vec3 head_on, vec3 grazing, float cosine) {
    float rest = 1 - cosine;
    return mix(head_on, grazing, (rest * rest) * (rest * rest) * rest);
}

/// GGX's distribution of normals times the height-correlated Smith visibility.
float specular_lobe(float alpha, float n_dot_l, float n_dot_v, float n_dot_h) {
    float alpha2 = alpha * alpha;
    float spread = n_dot_h * n_dot_h * (alpha2 - 1) + 1;
    float masking =
        n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1, alpha2)) + n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1, alpha2));
    return alpha2 / (2 * pi * spread * spread * masking);
}

/// What a material and its textures come to at one point.
struct Finish {
    vec3 diffuse;
    /// Seen head-on.
    vec3 reflectance;
    float roughness;
    vec3 emissive;
    /// The share of the environment's light that arrives.
    float openness;
};

// Below, directions are of unit length.

float facing(vec3 normal, vec3 to_eye) {
    return clamp(dot(normal, to_eye), 1e-4, 1);
}

/// The radiance that a surface sends the eye of its own, and of the environment's.
vec3 ambient_light(Finish finish, vec3 normal, vec3 to_eye) {
    float roughness = clamp(finish.roughness, least_roughness, 1);
    float n_dot_v = facing(normal, to_eye);
    // What is not mirrored is diffused, and no energy is lost between microfacets, so rough metal keeps its colour.
    vec3 mirrored = fresnel(finish.reflectance, max(vec3(1 - roughness), finish.reflectance), n_dot_v);
    vec3 mirror_direction = normalize(mix(2 * n_dot_v * normal - to_eye, normal, roughness * roughness));
    vec3 ambient =
        mirrored * environment(mirror_direction, roughness) + (1 - mirrored) * finish.diffuse * environment(normal, 1);
    return finish.emissive + finish.openness * ambient;
}

/// The radiance that it sends the eye for each unit of a light's irradiance.
vec3 direct_light(Finish finish, vec3 normal, vec3 to_eye, vec3 to_light) {
    float roughness = clamp(finish.roughness, least_roughness, 1);
    float n_dot_l = dot(normal, to_light);
    vec3 between = to_light + to_eye;
    if (n_dot_l <= 0 || dot(between, between) < 1e-12) return vec3(0);
    vec3 halfway = normalize(between);
    vec3 reflected = fresnel(finish.reflectance, vec3(1), clamp(dot(halfway, to_eye), 0, 1));
    float lobe =
        specular_lobe(roughness * roughness, n_dot_l, facing(normal, to_eye), clamp(dot(normal, halfway), 0, 1));
    // The lobe counts one bounce, which at full roughness is only about 0.4 of the light. The rest leaves diffusely.
    vec3 rebounded = finish.reflectance * (0.6 * roughness * roughness * roughness);
    return n_dot_l * (reflected * lobe + ((1 - reflected) * finish.diffuse + rebounded) / pi);
}

/// What shows where nothing is drawn: a pale sky over a haze that darkens downwards. It lights nothing, so surfaces
/// keep their colours.
vec3 background(vec3 direction) {
    const vec3 zenith = vec3(0.26, 0.42, 0.74);
    const vec3 horizon = vec3(0.70, 0.76, 0.82);
    const vec3 nadir = vec3(0.13, 0.15, 0.19);
    float height = dot(direction, frame.up);
    float rest = 1 - abs(height);
    float haze = (rest * rest) * (rest * rest);
    return frame.daylight * (height > 0 ? mix(zenith, horizon, haze) : mix(nadir, horizon, haze * haze));
}

#endif
