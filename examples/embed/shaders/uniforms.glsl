// What both stages read. The structs are those of pipeline.hpp.

struct Instance {
    mat4 world_from_mesh;
    vec4 colour;
    float windows;
};

layout(binding = 0, std430) readonly buffer Instances {
    Instance instances[];
};

layout(push_constant) uniform PushConstants {
    mat4 clip_from_world;
    mat4 sun_from_world;
};
