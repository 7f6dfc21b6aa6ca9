// From radiance to a pixel.
#include "frame.glsl"

float largest_of(vec3 colour) {
    return max(max(colour.r, colour.g), colour.b);
}

/// The Khronos PBR Neutral curve: colours below the knee only lose the dielectric reflection that shading added, and
/// brighter ones are squeezed under 1 as they fade to white.
vec3 tonemap(vec3 radiance) {
    const float reflection = 0.04;
    const float knee = 0.8 - reflection;
    const float desaturation = 0.15;

    radiance = clamp(radiance * frame.exposure, 0, 1e30);
    float least = min(min(radiance.r, radiance.g), radiance.b);
    vec3 colour = radiance - (least < 2 * reflection ? least - least * least / (4 * reflection) : reflection);
    float peak = largest_of(colour);
    if (peak <= knee) return colour;

    float squeezed = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float saturation = 1 / (desaturation * (peak - squeezed) + 1);
    return mix(vec3(squeezed), colour * (squeezed / peak), saturation);
}

/// The colour to show, in linear light, for radiance and 1, or for an unlit colour and 0.
vec3 display(vec4 shaded) {
    return shaded.a == 0 ? min(shaded.rgb * frame.exposure, 1) : tonemap(shaded.rgb);
}

vec3 encode_srgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

void store_pixel(uvec2 pixel, vec3 colour) {
    frame.colour.at[index_of_pixel(pixel)] = packUnorm4x8(vec4(encode_srgb(colour), 1));
}
