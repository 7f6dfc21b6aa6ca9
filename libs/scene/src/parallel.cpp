#include "parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace cullis::scene {

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
    if (count == 1) {
        work(0);
        return;
    }
    std::mutex failure_mutex;
    std::exception_ptr failure;
    std::atomic<size_t> failed_index = count;
    tbb::parallel_for(size_t{0}, count, [&](size_t index) {
        if (index > failed_index.load(std::memory_order_relaxed)) return;
        try {
            work(index);
        } catch (...) {
            const std::scoped_lock lock(failure_mutex);
            if (index > failed_index) return;
            failed_index = index;
            failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

void parallel_for_ranges(size_t count, const std::function<void(size_t, size_t)>& work, size_t range_size) {
    const auto work_range = [&](size_t range) { work(range * range_size, std::min(count, (range + 1) * range_size)); };
    parallel_for((count + range_size - 1) / range_size,
                 std::cref(work_range));  // A reference is held without allocating.
}

void touch_pages(void* memory, size_t size) {
    constexpr size_t page_size = 4096;
    constexpr size_t block_size = size_t{2} << 20;  // What one page table covers, so cores do not contend for its lock.
    if (size <= block_size) return;
    parallel_for((size + block_size - 1) / block_size, [&](size_t block) {
        const size_t end = std::min(size, (block + 1) * block_size);
        for (size_t byte = block * block_size; byte < end; byte += page_size) static_cast<char*>(memory)[byte] = 0;
    });
}

}  // namespace cullis::scene
