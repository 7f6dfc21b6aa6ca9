#pragma once

#include <string_view>
#include <vector>

#include "cullis/gpu/result.hpp"

namespace cullis::gpu {

/// What a Vulkan function gives that is called once for a count and once for the items. `action` is as for `check`.
template <typename Item>
std::vector<Item> listed(std::string_view action, auto list, auto... arguments) {
    uint32_t count = 0;
    check(list(arguments..., &count, nullptr), action);
    std::vector<Item> items(count);
    check(list(arguments..., &count, items.data()), action);
    items.resize(count);  // it may have fallen
    return items;
}

}  // namespace cullis::gpu
