#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace cullis::scene {

/// Calls `work` with every index below `count`, on all cores. If calls throw, the exception of the lowest index is
/// the one passed on, so an error message does not depend on timing. Calls may nest.
void parallel_for(size_t count, const std::function<void(size_t index)>& work);

/// The same for items too cheap to be worth a call each: `work` gets consecutive ranges that cover `count`. By
/// default, a range is tens of microseconds of even the cheapest work, against one for a task.
void parallel_for_ranges(size_t count, const std::function<void(size_t begin, size_t end)>& work,
                         size_t range_size = 4096);

/// Writes to every page of a large block of unused memory, on all cores.
void touch_pages(void* memory, size_t size);

/// A vector of `count` default items. Most of the time that a large one takes goes to faulting in fresh pages, which
/// cores can share.
template <typename Item>
std::vector<Item> large_vector(size_t count) {
    std::vector<Item> items;
    items.reserve(count);
    touch_pages(items.data(), count * sizeof(Item));
    items.resize(count);
    return items;
}

}  // namespace cullis::scene
