// Arrays on the GPU that the CPU edits, and that upload only their changes.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "cullis/gpu/image.hpp"
#include "cullis/gpu/pipeline.hpp"
#include "cullis/gpu/range_allocator.hpp"
#include "cullis/gpu/staging.hpp"
#include "edits.hpp"

namespace cullis::render {

/// Records the transfers of one upload.
class Upload {
public:
    Upload(gpu::Device& device, gpu::Staging& staging, const gpu::Pipeline& scatter, VkCommandBuffer commands)
        : device_(device), staging_(staging), scatter_(scatter), commands_(commands) {}

    /// Replaces `buffer` with a larger one of the same contents, unless it holds `size` bytes already.
    void grow(gpu::Buffer& buffer, VkDeviceSize size, const char* label);
    /// Copies regions of `source`.
    void copy(std::span<const std::byte> source, const gpu::Buffer& target, std::span<VkBufferCopy> regions);
    /// Copies some elements of `source` to the same indices of `target`. Unlike a copy's regions, these can be many.
    void scatter(std::span<const std::byte> source, size_t element_size, std::span<const Edits::Listed> edits,
                 const gpu::Buffer& target);

    /// Fills an image, and its mip levels, from a buffer of texels.
    void fill(const gpu::Image& image, const gpu::Buffer& texels);

    uint64_t bytes() const { return bytes_; }

private:
    gpu::Staging::Part stage(size_t size);

    gpu::Device& device_;
    gpu::Staging& staging_;
    const gpu::Pipeline& scatter_;
    VkCommandBuffer commands_;
    uint64_t bytes_ = 0;
};

/// An array whose elements change one at a time. The CPU keeps a copy.
template <typename Element>
class Table {
public:
    explicit Table(const char* label) : label_(label) {}

    VkDeviceAddress address() const { return buffer_.address(); }
    const Element& operator[](uint32_t index) const { return elements_[index]; }
    uint32_t size() const { return static_cast<uint32_t>(elements_.size()); }
    void reserve(size_t count) { elements_.reserve(count); }

    /// The element to write. The index after the last adds one.
    Element& edit(uint32_t index) {
        if (index == elements_.size()) return elements_.emplace_back();
        edits_.note(IndexGroup::of(index));
        return elements_[index];
    }

    void note_edits(IndexGroup group) { edits_.note(group); }
    /// An element whose edit has been noted since the last upload. Threads may write different ones at once.
    Element& edited(uint32_t index) { return elements_[index]; }

    void upload(Upload& upload) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(elements_));
        const size_t uploaded = edits_.size() * sizeof(Element);
        VkBufferCopy added{.dstOffset = uploaded, .size = bytes.size() - uploaded};
        upload.grow(buffer_, bytes.size(), label_);
        upload.copy(bytes.subspan(uploaded), buffer_, {&added, 1});
        upload.scatter(bytes, sizeof(Element), edits_.list(), buffer_);
        edits_.restart(size());
    }

private:
    const char* label_;
    std::vector<Element> elements_;
    /// Of the part that the GPU has. The elements after it go up as one run.
    Edits edits_;
    gpu::Buffer buffer_;
};

/// An array that is filled afresh for each upload.
template <typename Element>
class Batch {
public:
    explicit Batch(const char* label) : label_(label) {}

    VkDeviceAddress address() const { return buffer_.address(); }
    uint32_t size() const { return size_; }
    std::span<Element> elements() { return std::span(room_).first(size_); }

    /// Adds elements, which hold whatever they did until they are written. Returns the index of the first.
    uint32_t extend(uint32_t count) {
        if (size_t{size_} + count > room_.size()) room_.resize(size_t{size_} + count);
        return std::exchange(size_, size_ + count);
    }
    void clear() { size_ = 0; }

    void upload(Upload& upload) {
        const std::span<const std::byte> bytes = std::as_bytes(elements());
        VkBufferCopy all{.size = bytes.size()};
        upload.grow(buffer_, bytes.size(), label_);
        upload.copy(bytes, buffer_, {&all, 1});
    }

private:
    const char* label_;
    std::vector<Element> room_;
    uint32_t size_ = 0;
    gpu::Buffer buffer_;
};

/// An array that is handed out in ranges, each written once. The CPU keeps nothing after the upload.
class Arena {
public:
    using Range = gpu::RangeAllocator::Range;

    Arena(const char* label, size_t element_size);

    VkDeviceAddress address() const { return buffer_.address(); }

    bool is_empty() const { return size_ == 0; }

    /// Throws an input error if there is no room. The range is left to the GPU to write, unless it is given contents.
    Range allocate(size_t count);
    /// Where to put the elements of a range that was just allocated, until the next call.
    template <typename Element>
    std::span<Element> contents(const Range& range, size_t count) {
        return {reinterpret_cast<Element*>(pending_bytes(range.first, count)), count};
    }
    /// The range is not handed out again before the next upload, whose copies must not overlap.
    void free(const Range& range) { freed_.push_back(range); }

    void upload(Upload& upload);

private:
    std::byte* pending_bytes(uint32_t first, size_t count);

    const char* label_;
    size_t element_size_;
    gpu::RangeAllocator ranges_;
    std::vector<Range> freed_;
    std::vector<std::byte> pending_;
    std::vector<VkBufferCopy> regions_;
    VkDeviceSize size_ = 0;
    gpu::Buffer buffer_;
};

}  // namespace cullis::render
