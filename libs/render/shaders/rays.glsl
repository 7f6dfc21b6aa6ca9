// The rays through the image, relative to the camera.
#ifndef CULLIS_RENDER_RAYS_GLSL
#define CULLIS_RENDER_RAYS_GLSL

#include "frame.glsl"

struct Ray {
    vec3 origin;
    /// One unit along the view's axis.
    vec3 direction;
};

vec3 value_at(ImageVector vector, vec2 point) {
    return vector.centre + point.x * vector.across + point.y * vector.down;
}

/// Through a position in sub-pixel steps.
Ray ray_through(vec2 position) {
    vec2 point = position * frame.inverse_viewport_scale - 1;
    return Ray(value_at(frame.ray_origin, point), value_at(frame.ray_direction, point));
}

vec3 point_along(Ray ray, float distance) {
    return ray.origin + ray.direction * distance;
}

/// Along the view's axis, from the camera that draws.
float distance_of(vec3 point) {
    return dot(point - frame.ray_origin.centre, frame.forward);
}

#endif
