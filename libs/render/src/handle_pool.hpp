#pragma once

#include <cstdint>
#include <vector>

#include "cullis/render/gpu_scene.hpp"

namespace cullis::render {

/// Hands out the indices of a table, and tells live handles from stale ones.
class HandlePool {
public:
    /// `noun` names the table's elements in errors.
    HandlePool(const char* noun, uint32_t capacity) : noun_(noun), capacity_(capacity) {}

    /// One more than the highest index yet taken.
    uint32_t size() const { return static_cast<uint32_t>(generations_.size()); }

    template <typename Kind>
    Handle<Kind> take() {
        const uint32_t index = take_index();
        return {index, generations_[index]};
    }

    /// The handle's index. Throws if the handle is not live.
    template <typename Kind>
    uint32_t index(Handle<Kind> handle) const {
        const bool live = handle.index < size() && generations_[handle.index] == handle.generation;
        if (!live || handle.generation % 2 == 0) refuse_stale(handle.index);
        return handle.index;
    }

    /// Makes an index's handle stale at once. The index is not taken again before `recycle`.
    void free(uint32_t index);
    void recycle();

private:
    uint32_t take_index();
    [[noreturn]] void refuse_stale(uint32_t index) const;

    const char* noun_;
    uint32_t capacity_;
    /// Odd while the index is in use.
    std::vector<uint32_t> generations_;
    std::vector<uint32_t> freed_;
    std::vector<uint32_t> available_;
};

}  // namespace cullis::render
