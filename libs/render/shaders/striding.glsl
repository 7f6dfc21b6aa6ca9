// For a pass whose lanes stride over an array, from gl_GlobalInvocationID.x.
#include "layout/pipelines.h"

layout(local_size_x = linear_workgroup_size) in;

uint lane_count() {
    return gl_NumWorkGroups.x * linear_workgroup_size;
}
