// The images that the hardware rasteriser drew, for a pass with a lane a pixel. They may be MULTISAMPLED.
#extension GL_EXT_samplerless_texture_functions : require

#include "frame.glsl"

layout(local_size_x = shade_tile_width, local_size_y = shade_tile_height) in;

// texelFetch's last argument is a sample or a level, and 0 serves as either.
#ifdef MULTISAMPLED
#define Target texture2DMS
#else
#define Target texture2D
#endif

layout(set = target_set, binding = depth_binding) uniform Target depth_target;
layout(set = target_set, binding = lit_binding) uniform Target lit_target;
layout(set = target_set, binding = number_binding) uniform Target number_target;
