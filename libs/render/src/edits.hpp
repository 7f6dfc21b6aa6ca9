#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace cullis::render {

/// Some of 32 neighbouring indices. Noting edits a group at a time is what keeps many of them cheap.
struct IndexGroup {
    static constexpr uint32_t size = 32;

    static IndexGroup of(uint32_t index) { return {index / size, 1U << index % size}; }

    /// Calls `visit` with each index, in rising order.
    void for_each(const auto& visit) const {
        for (uint32_t left = mask; left != 0; left &= left - 1) visit(number * size + std::countr_zero(left));
    }

    /// Its indices start at `number * size`, and have a bit each.
    uint32_t number = 0;
    uint32_t mask = 0;
};

/// Which of an array's first elements have been edited. The work follows the edits, not the array's size.
class Edits {
public:
    struct Listed {
        IndexGroup group;
        /// How many edits the groups before it have.
        uint32_t first = 0;
    };

    /// How many elements it watches.
    uint32_t size() const { return size_; }

    /// Indices past `size` are left out.
    void note(IndexGroup group) {
        const uint32_t start = group.number * IndexGroup::size;
        if (start >= size_) return;
        if (size_ - start < IndexGroup::size) group.mask &= (1U << (size_ - start)) - 1;
        if (masks_[group.number] == 0 && group.mask != 0) listed_.push_back({{group.number}});
        masks_[group.number] |= group.mask;
    }

    /// Every group that has an edit, until the next call.
    std::span<const Listed> list() {
        uint32_t count = 0;
        for (auto& [group, first] : listed_) {
            group.mask = masks_[group.number];
            first = count;
            count += std::popcount(group.mask);
        }
        return listed_;
    }

    /// Forgets the edits, and watches so many elements from now on, which are no fewer than before.
    void restart(uint32_t size) {
        masks_.resize((size + IndexGroup::size - 1) / IndexGroup::size);
        for (const Listed& listed : listed_) masks_[listed.group.number] = 0;
        listed_.clear();
        size_ = size;
    }

private:
    uint32_t size_ = 0;
    std::vector<uint32_t> masks_;
    std::vector<Listed> listed_;
};

}  // namespace cullis::render
