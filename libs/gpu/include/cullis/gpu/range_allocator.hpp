#pragma once

#include <cstdint>
#include <memory>
#include <optional>

struct VmaVirtualBlock_T;
struct VmaVirtualAllocation_T;

namespace cullis::gpu {

/// Hands out ranges of an array's indices. It fills the gaps that freed ranges leave, so that the array stays short.
class RangeAllocator {
public:
    struct Range {
        uint32_t first = 0;
        VmaVirtualAllocation_T* allocation = nullptr;  ///< Null for an empty range.
    };

    explicit RangeAllocator(uint32_t capacity);

    /// Gives nothing if there is no room.
    std::optional<Range> allocate(uint64_t count);
    void free(const Range& range);

private:
    struct Destroy {
        void operator()(VmaVirtualBlock_T* block) const;
    };

    std::unique_ptr<VmaVirtualBlock_T, Destroy> block_;
};

}  // namespace cullis::gpu
