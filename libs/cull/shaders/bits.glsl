// Arrays of one bit an item.
#include "block.glsl"

const uint words_per_block = block_size / 32;
shared uint block_words[words_per_block];

bool load_bit(ConstUints bits, uint item) {
    return (bits.at[item / 32] >> (item % 32) & 1) != 0;
}

/// Stores each lane's bit for its item. The whole workgroup calls it, once.
void store_bits(Uints bits, bool bit) {
    uint lane = lane_in_block();
    if (lane < words_per_block) block_words[lane] = 0;
    barrier();

    // A subgroup holds part of one word, or one or more whole words.
    uint part = subgroupBallot(bit)[gl_SubgroupInvocationID / 32];
    if (gl_SubgroupInvocationID % 32 == 0) atomicOr(block_words[lane / 32], part << (lane % 32));
    barrier();

    if (lane < words_per_block) bits.at[block_index() * words_per_block + lane] = block_words[lane];
}
