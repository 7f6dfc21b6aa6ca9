#include "exact_fma.hpp"

#include <algorithm>

namespace cullis::gpu {
namespace {

// From the specifications of SPIR-V and of GLSL.std.450, which is the only extended set that our shaders import. An
// instruction's first word is its length above its opcode.
constexpr size_t header_words = 5;
constexpr uint32_t length_shift = 16;
constexpr uint32_t op_decorate = 71;
constexpr uint32_t no_contraction = 42;
/// OpExtInst with three operands: a type, a result, a set, a number in the set, and the operands.
constexpr uint32_t ternary_extended = 8 << length_shift | 12;
constexpr uint32_t fma_number = 50;

/// Types follow all decorations. These are the opcodes from OpTypeVoid to OpTypeForwardPointer.
bool declares_type(uint32_t first_word) {
    const uint32_t opcode = first_word & ((1U << length_shift) - 1);
    return opcode >= 19 && opcode <= 39;
}

}  // namespace

std::vector<uint32_t> with_exact_fmas(std::span<const uint32_t> spirv) {
    std::vector<uint32_t> decorations;
    size_t first_type = spirv.size();
    for (size_t at = header_words; at < spirv.size(); at += spirv[at] >> length_shift) {
        if (declares_type(spirv[at])) first_type = std::min(first_type, at);
        if (spirv[at] == ternary_extended && spirv[at + 4] == fma_number) {
            decorations.insert(decorations.end(), {3 << length_shift | op_decorate, spirv[at + 2], no_contraction});
        }
    }
    std::vector<uint32_t> exact(spirv.begin(), spirv.end());
    exact.insert_range(exact.begin() + static_cast<ptrdiff_t>(first_type), decorations);
    return exact;
}

}  // namespace cullis::gpu
