// The rays through the image, relative to the camera.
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
