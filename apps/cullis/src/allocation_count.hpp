#pragma once

#include <cstdint>

namespace cullis::app {

/// How many times this thread has called `new`. A driver's own `malloc` is not counted.
uint64_t allocation_count();

}  // namespace cullis::app
