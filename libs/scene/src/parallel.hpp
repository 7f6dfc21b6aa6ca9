#pragma once

#include <cstddef>
#include <functional>

namespace cullis::scene {

/// Calls `work` with every index below `count`, on all cores. If calls throw, the exception of the lowest index is
/// the one passed on, so an error message does not depend on timing. Calls may nest.
void parallel_for(size_t count, const std::function<void(size_t index)>& work);

/// The same for items too cheap to be worth a call each: `work` gets consecutive ranges that cover `count`.
void parallel_for_ranges(size_t count, const std::function<void(size_t begin, size_t end)>& work);

}  // namespace cullis::scene
