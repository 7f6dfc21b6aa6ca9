#include "cullis/gpu/timer.hpp"

#include <array>

#include "cullis/error.hpp"

namespace cullis::gpu {

Timer::Timer(Device& device, uint32_t rows, uint32_t marks_per_row) : device_(&device), marks_per_row_(marks_per_row) {
    if (marks_per_row > max_marks) throw Error(Error::Kind::contract, "a timer's row has too many marks");
    const VkQueryPoolCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = rows * marks_per_row,
    };
    pool_ = make_owned(device.handle(), info, vkCreateQueryPool, vkDestroyQueryPool, "make a timer");
}

void Timer::start(VkCommandBuffer commands, uint32_t row) const {
    vkCmdResetQueryPool(commands, pool(), query(row, 0), marks_per_row_);
    mark(commands, row, 0);
}

void Timer::mark(VkCommandBuffer commands, uint32_t row, uint32_t mark) const {
    vkCmdWriteTimestamp2(commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, pool(), query(row, mark));
}

void Timer::read(uint32_t row, std::span<double> intervals_ms) const {
    const auto marks = static_cast<uint32_t>(intervals_ms.size() + 1);
    std::array<uint64_t, max_marks> ticks{};
    check(vkGetQueryPoolResults(device_->handle(), pool(), query(row, 0), marks, sizeof(ticks), ticks.data(),
                                sizeof(uint64_t), VK_QUERY_RESULT_64_BIT),
          "read the GPU's timer");

    const PhysicalDevice& physical = device_->physical();
    const uint64_t valid_bits = UINT64_MAX >> (64 - physical.timestamp_bits);  // a narrow counter wraps
    for (size_t i = 0; i < intervals_ms.size(); ++i) {
        intervals_ms[i] =
            static_cast<double>((ticks[i + 1] - ticks[i]) & valid_bits) * physical.timestamp_period_ns / 1e6;
    }
}

}  // namespace cullis::gpu
