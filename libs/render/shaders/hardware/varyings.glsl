// What the lit pass's vertex shader hands its fragment shader. The includer defines VARYING as `out` or `in`.

layout(location = 0) flat VARYING uint material;
// At the centroid, so that a pixel on an edge is not shaded outside its triangle.
layout(location = 1) centroid VARYING vec3 normal;
layout(location = 2) centroid VARYING vec4 uvs;
layout(location = 3) centroid VARYING vec4 tangent;
// At the pixel's centre, for gradients.
layout(location = 4) VARYING vec3 central_position;
layout(location = 5) VARYING vec4 central_uvs;
