#include "allocation_count.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local uint64_t allocations = 0;

}  // namespace

uint64_t cullis::app::allocation_count() {
    return allocations;
}

// The array and no-throw forms call these. A sanitizer brings all the forms itself, and then nothing is counted.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)

void* operator new(size_t size) {
    ++allocations;
    if (void* memory = std::malloc(std::max<size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept {
    std::free(memory);
}

#endif
