// Copies changed elements to their places in a table. A lane a word, so that reads from the CPU's memory coalesce.
#version 460

#include "layout/scene.h"
#include "striding.glsl"

layout(push_constant, scalar) uniform Constants {
    ScatterPass pass;
};

void main() {
    uint words = pass.count * pass.element_words;
    for (uint word = gl_GlobalInvocationID.x; word < words; word += lane_count()) {
        uint index = pass.indices.at[word / pass.element_words];
        pass.target.at[index * pass.element_words + word % pass.element_words] = pass.elements.at[word];
    }
}
