#include "gpu_arrays.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>
#include <format>

#include "cullis/error.hpp"
#include "passes.hpp"

namespace cullis::render {
namespace {

/// Drivers may compute an element's offset in 32 bits.
constexpr VkDeviceSize max_arena_bytes = VkDeviceSize{1} << 32;

}  // namespace

void Upload::grow(gpu::Buffer& buffer, VkDeviceSize size, const char* label) {
    if (buffer.handle() && size <= buffer.size()) return;
    const VkDeviceSize ample = std::min(buffer.size() + buffer.size() / 2, device_.physical().max_buffer_bytes);
    gpu::Buffer larger(device_, std::max(size, ample), gpu::Placement::device, label);
    if (buffer.size() > 0) {
        gpu::copy(commands_, buffer.handle(), 0, larger.handle(), 0, buffer.size());
        gpu::barrier(commands_);
    }
    buffer = std::move(larger);
}

void Upload::copy(std::span<const std::byte> source, const gpu::Buffer& target, std::span<VkBufferCopy> regions) {
    if (source.empty()) return;
    const gpu::Staging::Part staged = stage(source.size());
    constexpr size_t bytes_per_core = size_t{1} << 18;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, source.size(), bytes_per_core), [&](const auto& range) {
        std::memcpy(&staged.bytes[range.begin()], &source[range.begin()], range.size());
    });
    for (VkBufferCopy& region : regions) region.srcOffset += staged.offset;
    vkCmdCopyBuffer(commands_, staged.buffer, target.handle(), static_cast<uint32_t>(regions.size()), regions.data());
}

void Upload::scatter(std::span<const std::byte> source, size_t element_size, std::span<const Edits::Listed> edits,
                     const gpu::Buffer& target) {
    if (edits.empty()) return;
    const size_t count = edits.back().first + std::popcount(edits.back().group.mask);
    const size_t elements_size = count * element_size;
    const gpu::Staging::Part staged = stage(elements_size + count * sizeof(uint32_t));
    constexpr size_t elements_per_core = 2048;
    const size_t groups_per_core = edits.size() * elements_per_core / count;
    tbb::parallel_for(tbb::blocked_range<size_t>(0, edits.size(), groups_per_core), [&](const auto& range) {
        size_t place = edits[range.begin()].first;
        for (const Edits::Listed& listed : edits.subspan(range.begin(), range.size())) {
            listed.group.for_each([&](uint32_t index) {
                std::memcpy(&staged.bytes[place * element_size], &source[index * element_size], element_size);
                std::memcpy(&staged.bytes[elements_size + place * sizeof index], &index, sizeof index);
                ++place;
            });
        }
    });

    const ScatterPass pass{
        .indices = staged.address + elements_size,
        .elements = staged.address,
        .target = target.address(),
        .count = static_cast<uint32_t>(count),
        .element_words = static_cast<uint32_t>(element_size / sizeof(uint32_t)),
    };
    gpu::Pass(scatter_).dispatch(commands_, striding_workgroups(elements_size / sizeof(uint32_t)), pass);
}

void Upload::fill(const gpu::Image& image, const gpu::Buffer& texels) {
    image.fill(commands_, texels);
    bytes_ += texels.size();
}

gpu::Staging::Part Upload::stage(size_t size) {
    bytes_ += size;
    return staging_.take(size);
}

Arena::Arena(const char* label, size_t element_size)
    : label_(label), element_size_(element_size), ranges_(static_cast<uint32_t>(max_arena_bytes / element_size)) {}

Arena::Range Arena::allocate(size_t count) {
    if (const std::optional<Range> range = ranges_.allocate(count)) {
        size_ = std::max<VkDeviceSize>(size_, (range->first + count) * element_size_);
        return *range;
    }
    throw Error(Error::Kind::input,
                std::format("the scene's meshes are past the limit of {} {}", max_arena_bytes / element_size_, label_));
}

std::byte* Arena::pending_bytes(uint32_t first, size_t count) {
    if (count == 0) return nullptr;
    const VkBufferCopy region{pending_.size(), first * element_size_, count * element_size_};
    if (!regions_.empty() && regions_.back().dstOffset + regions_.back().size == region.dstOffset) {
        regions_.back().size += region.size;
    } else {
        regions_.push_back(region);
    }
    pending_.resize(region.srcOffset + region.size);
    return &pending_[region.srcOffset];
}

void Arena::upload(Upload& upload) {
    upload.grow(buffer_, size_, label_);
    upload.copy(pending_, buffer_, regions_);
    pending_ = std::vector<std::byte>();  // a whole scene's geometry is too much to keep
    regions_.clear();

    for (const Range& range : freed_) ranges_.free(range);
    freed_.clear();
}

}  // namespace cullis::render
