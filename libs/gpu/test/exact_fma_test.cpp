#include "../src/exact_fma.hpp"

#include <gtest/gtest.h>

#include <ranges>

namespace cullis::gpu {
namespace {

using Words = std::vector<uint32_t>;

Words module_of(const std::vector<Words>& parts) {
    return parts | std::views::join | std::ranges::to<Words>();
}

TEST(ExactFma, each_fma_and_nothing_else_is_decorated_before_the_types) {
    const Words header{0x07230203, 0x10600, 0, 20, 0};
    const Words block{0x30047, 5, 2};
    const Words float_type{0x30016, 2, 32};
    // Its value looks like the start of an instruction.
    const Words constant{0x4002B, 2, 3, 0x8000C};
    const Words fma{0x8000C, 2, 10, 1, 50, 3, 3, 3};
    const Words mix{0x8000C, 2, 11, 1, 46, 3, 3, 3};
    const Words no_contraction_of_fma{0x30047, 10, 42};

    EXPECT_EQ(with_exact_fmas(module_of({header, block, float_type, constant, mix, fma})),
              module_of({header, block, no_contraction_of_fma, float_type, constant, mix, fma}));
    const Words without = module_of({header, block, float_type, constant, mix});
    EXPECT_EQ(with_exact_fmas(without), without);
}

}  // namespace
}  // namespace cullis::gpu
