#pragma once

#include "gpu_arrays.hpp"

namespace cullis::render {

/// Tells the slots that have moved since they were placed from those that have not. A slot that has moved stays so.
struct Motion {
    /// The slot is in use, or is the next.
    void note_edit(uint32_t slot, bool moves) {
        const uint32_t bit = 1U << slot % 32;
        if (slot / 32 == bits.size()) bits.edit(slot / 32) = 0;
        const bool has_moved = (bits[slot / 32] & bit) != 0;
        if (moves && !has_moved) {
            bits.edit(slot / 32) |= bit;
            slots.edit(slots.size()) = slot;
        }
        if (!has_moved) ++still_edits;
        if (has_moved && moves) ++moving_moves;
        if (has_moved != moves) ++moving_edits;
    }

    Table<uint32_t> bits{"moving slots' bits"};
    Table<uint32_t> slots{"moving slots"};
    /// These rise when a slot of their kind changes; and the last instead, when one that has moved only moves again.
    uint64_t still_edits = 0;
    uint64_t moving_edits = 0;
    uint64_t moving_moves = 0;
};

}  // namespace cullis::render
