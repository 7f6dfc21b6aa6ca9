// The light of KHR_lights_punctual's lights, but for the one that is the sun.
#include "froxels.glsl"
#include "lighting.glsl"

/// The share of a light's intensity that arrives. It is exactly 0 from its range on.
float falloff(Light light, vec3 point, out vec3 to_light) {
    to_light = -light.direction;
    if (light.range == directional) return 1;
    vec3 apart = light.position - point;
    float distance2 = max(dot(apart, apart), 1e-20);
    float range2 = light.range * light.range;
    if (!(distance2 < range2)) return 0;

    to_light = apart * inversesqrt(distance2);
    float window = 1 - (distance2 / range2) * (distance2 / range2);
    float cone = clamp(-dot(light.direction, to_light) * light.cone_scale + light.cone_offset, 0, 1);
    return window * cone * cone / distance2;
}

/// The surface is taken to be on the ray through `position`, which keeps it inside its froxel.
vec3 punctual_light(Finish finish, vec3 normal, vec3 to_eye, vec2 position, float distance) {
    distance = max(distance, 0);
    vec3 point = point_along(ray_through(position), distance);
    vec3 radiance = vec3(0);
    LightWalk walk = lights_about(position, distance);
    for (uint index; take_light(walk, index);) {
        vec3 to_light;
        float share = falloff(lighting.lights.at[index], point, to_light);
        if (share > 0)
            radiance += lighting.lights.at[index].intensity * share * direct_light(finish, normal, to_eye, to_light);
    }
    return radiance;
}
