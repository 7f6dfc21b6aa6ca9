// Marks each slot that has a sample pass the depth test.
#version 460

#include "cullis/cull/layout.h"

layout(early_fragment_tests) in;

layout(push_constant, scalar) uniform Constants {
    layout(offset = 88) Uints seen;
};

layout(location = 0) flat in uint slot;

void main() {
    seen.at[slot] = 1;
}
