// What the vertex shader hands every fragment shader. The includer defines VARYING as `out` or `in`.

layout(location = 0) flat VARYING uint material;
/// The placed meshlet's number, above the bits of a triangle, which hold the triangle's first corner.
layout(location = 1) flat VARYING uint corner_id;
// At the centroid, so that a pixel on an edge is not shaded outside its triangle.
layout(location = 2) centroid VARYING vec3 normal;
layout(location = 3) centroid VARYING vec4 uvs;
layout(location = 4) centroid VARYING vec4 tangent;
layout(location = 5) centroid VARYING vec4 colour;
layout(location = 8) centroid VARYING float distance;
// At the pixel's centre, for gradients, and for masks: a centroid need not be the same in every pass.
layout(location = 6) VARYING vec3 central_position;
layout(location = 7) VARYING vec4 central_uvs;
/// 1 less the vertices' alpha, since interpolation keeps 0 exact.
layout(location = 9) VARYING float central_clearness;
