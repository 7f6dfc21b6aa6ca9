#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace cullis::gpu {

/// The SPIR-V with NoContraction on every `fma`. Only then must a driver give the same bits for the same operands in
/// every shader, and glslang leaves the decoration off even where the result is `precise`.
std::vector<uint32_t> with_exact_fmas(std::span<const uint32_t> spirv);

}  // namespace cullis::gpu
