#pragma once

#include "gpu_arrays.hpp"

namespace cullis::render {

/// Tells the slots that have moved since they were placed from those that have not. A slot that has moved stays so.
struct Motion {
    /// Each slot is in use, or is the next.
    void note_edits(IndexGroup group, bool moves) {
        if (group.number == bits.size()) bits.edit(group.number) = 0;
        const IndexGroup still{group.number, group.mask & ~bits[group.number]};
        const bool any_still = still.mask != 0;
        const bool any_moved = still.mask != group.mask;
        if (moves && any_still) {
            still.for_each([&](uint32_t slot) { slots.edit(slots.size()) = slot; });
            bits.edit(group.number) |= still.mask;
        }
        if (any_still) ++still_edits;
        if (any_moved && moves) ++moving_moves;
        if (moves ? any_still : any_moved) ++moving_edits;
    }

    Table<uint32_t> bits{"moving slots' bits"};
    Table<uint32_t> slots{"moving slots"};
    /// These rise when a slot of their kind changes; and the last instead, when one that has moved only moves again.
    uint64_t still_edits = 0;
    uint64_t moving_edits = 0;
    uint64_t moving_moves = 0;
};

}  // namespace cullis::render
