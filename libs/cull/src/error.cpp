#include "cullis/cull/error.hpp"

namespace cullis::cull {

std::string_view describe(Error error) {
    switch (error) {
        case Error::ok:
            return "no error";
        case Error::missing_handle:
            return "a Vulkan handle or vkGetInstanceProcAddr is null";
        case Error::feature_not_enabled:
            return "the device was made without a feature that require_features() sets";
        case Error::device_unsupported:
            return "the device lacks Vulkan 1.3, workgroups of 256, or subgroup ballots and arithmetic in compute";
        case Error::pipeline_failed:
            return "the driver could not make a culling pipeline";
        case Error::bad_bin_count:
            return "there must be 1 to 32 bins";
        case Error::too_many_slots:
            return "there are more slots than the view's limit, which is at most 33,554,432";
        case Error::too_many_meshlets:
            return "a view holds at most 33,554,432 placed meshlets";
        case Error::bad_extent:
            return "a view's width and height must be 1 to 32,768";
        case Error::bad_memory:
            return "the view's memory is null, smaller than memory_size() or not aligned to 16 bytes";
        case Error::view_of_another_culler:
            return "the view was made by another culler";
        case Error::bad_scene_address:
            return "one of the scene's addresses is null or misaligned";
        case Error::bad_camera:
            return "the camera's position is out of range or its matrix is not finite";
        case Error::bad_depth_buffer:
            return "the depth buffer's address is null or misaligned, or it has no samples or a stride of 0";
        case Error::phase_one_missing:
            return "phase two was recorded without a phase one before it";
    }
    return "unknown error";
}

}  // namespace cullis::cull
