#include "cullis/cull/error.hpp"

namespace cullis::cull {

std::string_view describe(Error error) {
    switch (error) {
        case Error::ok:
            return "no error";
        case Error::missing_handle:
            return "a Vulkan handle or vkGetInstanceProcAddr is null";
        case Error::feature_not_enabled:
            return "the device was made without a feature that require_features() sets; missing_feature() names it";
        case Error::device_unsupported:
            return "the device lacks Vulkan 1.3, workgroups of 256, or subgroups of 4 or more with ballots and "
                   "arithmetic";
        case Error::driver_failed:
            return "the driver could not make a pipeline or a descriptor set";
        case Error::bad_bin_count:
            return "there must be 1 to 32 bins";
        case Error::too_many_slots:
            return "there are more slots than the view's limit, which is at most 33,554,432";
        case Error::too_many_meshlets:
            return "a view holds at most 33,554,432 placed meshlets";
        case Error::too_many_records:
            return "the bins' capacities add up to more than 67,108,864";
        case Error::bad_extent:
            return "a view's width and height must be 1 to 32,768";
        case Error::bad_memory:
            return "the memory is null, too small, or not aligned to 16 bytes";
        case Error::no_index_memory:
            return "packed indices need View::set_index_memory() before phase one";
        case Error::made_by_another_culler:
            return "the view or the depth image was made by another culler";
        case Error::bad_scene_address:
            return "one of the scene's addresses is null or misaligned";
        case Error::bad_camera:
            return "the camera's matrix is zero or not finite, or its origin is out of range";
        case Error::bad_viewport:
            return "the viewport is empty, off the image or larger than the view's extent, or its depths are equal or "
                   "outside 0 to 1";
        case Error::bad_depth_compare:
            return "the camera's depth_compare must be LESS, LESS_OR_EQUAL, GREATER or GREATER_OR_EQUAL";
        case Error::bad_depth_buffer:
            return "the depth buffer's address is null or misaligned, it has no samples or a stride of 0, or it spans "
                   "more than 4 GiB";
        case Error::bad_depth_image:
            return "the depth image needs a depth format, one sample count, a size, and a layout that shaders can read";
        case Error::depth_mismatch:
            return "the depth does not hold the camera's viewport, or has another sample count than the camera";
        case Error::phase_one_missing:
            return "phase one has not been recorded for this frame of the view";
        case Error::phase_two_missing:
            return "phase two has not been recorded for this frame of the view";
        case Error::wrong_output:
            return "the culler's output has no such form";
        case Error::no_such_bin:
            return "the culler has no such bin";
    }
    return "unknown error";
}

}  // namespace cullis::cull
