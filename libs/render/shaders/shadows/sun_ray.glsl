// A ray to the sun, and how it waits to be traced.
#ifndef CULLIS_RENDER_SUN_RAY_GLSL
#define CULLIS_RENDER_SUN_RAY_GLSL

#include "frame.glsl"

struct SunRay {
    /// From the camera's anchor.
    vec3 start;
    /// How far it must go through each set of casters; 0 if it can meet none of them.
    vec3 reaches;
    /// The mask of those that it may meet.
    uint casters;
    /// The index of the pixel that it is for, and a bit for each of the samples.
    uint pixel;
    uint covered;
};

/// Reaches round up, to a float's top 16 bits.
QueuedRay pack_ray(SunRay ray) {
    uvec3 reaches = floatBitsToUint(ray.reaches) + 0xFFFF >> 16;
    return QueuedRay(ray.start, ray.pixel << 4 | ray.covered,
                     uvec2(reaches.x << 16 | reaches.y, reaches.z << 16 | ray.casters));
}

SunRay unpack_ray(QueuedRay ray) {
    uvec2 words = ray.reaches_and_casters;
    vec3 reaches = uintBitsToFloat(uvec3(words.x, words.x << 16, words.y) & 0xFFFF0000);
    return SunRay(ray.start, reaches, words.y & 0xFFFF, ray.samples >> 4, ray.samples & 0xF);
}

#endif
