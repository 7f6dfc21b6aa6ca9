// Writes the number of each sample's placed meshlet.
#version 460

layout(location = 0) flat in uint number;
layout(location = 0) out vec4 target;

void main() {
    target = unpackUnorm4x8(number);
}
