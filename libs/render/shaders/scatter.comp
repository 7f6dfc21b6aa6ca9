// Copies changed elements to their places in a table. A lane a word, so that reads from the CPU's memory coalesce.
#version 460

#include "layout/pipelines.h"
#include "layout/scene.h"

layout(local_size_x = linear_workgroup_size) in;

layout(push_constant, scalar) uniform Constants {
    ScatterPass pass;
};

void main() {
    uint words = pass.count * pass.element_words;
    for (uint word = gl_GlobalInvocationID.x; word < words; word += gl_NumWorkGroups.x * linear_workgroup_size) {
        uint index = pass.indices.at[word / pass.element_words];
        pass.target.at[index * pass.element_words + word % pass.element_words] = pass.elements.at[word];
    }
}
