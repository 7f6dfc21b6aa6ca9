#include "cullis/gpu/range_allocator.hpp"

#include <vk_mem_alloc.h>

#include "cullis/gpu/result.hpp"

namespace cullis::gpu {

void RangeAllocator::Destroy::operator()(VmaVirtualBlock block) const {
    vmaClearVirtualBlock(block);
    vmaDestroyVirtualBlock(block);
}

RangeAllocator::RangeAllocator(uint32_t capacity) {
    const VmaVirtualBlockCreateInfo info{.size = capacity};
    VmaVirtualBlock block = VK_NULL_HANDLE;
    check(vmaCreateVirtualBlock(&info, &block), "make a range allocator");
    block_.reset(block);
}

std::optional<RangeAllocator::Range> RangeAllocator::allocate(uint64_t count) {
    if (count == 0) return Range{};
    const VmaVirtualAllocationCreateInfo info{.size = count};
    VmaVirtualAllocation allocation = VK_NULL_HANDLE;
    VkDeviceSize first = 0;
    if (vmaVirtualAllocate(block_.get(), &info, &allocation, &first) != VK_SUCCESS) return std::nullopt;
    return Range{static_cast<uint32_t>(first), allocation};
}

void RangeAllocator::free(const Range& range) {
    vmaVirtualFree(block_.get(), range.allocation);
}

}  // namespace cullis::gpu
