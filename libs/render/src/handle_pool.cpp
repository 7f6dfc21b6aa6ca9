#include "handle_pool.hpp"

#include <format>

#include "cullis/error.hpp"

namespace cullis::render {

uint32_t HandlePool::take_index() {
    if (available_.empty()) {
        if (size() == capacity_) {
            throw Error(Error::Kind::input, std::format("the scene is past the limit of {} {}s", capacity_, noun_));
        }
        generations_.push_back(1);
        return size() - 1;
    }
    const uint32_t index = available_.back();
    available_.pop_back();
    ++generations_[index];
    return index;
}

void HandlePool::free(uint32_t index) {
    freed_.push_back(index);
    ++generations_[index];
}

void HandlePool::recycle() {
    available_.insert(available_.end(), freed_.begin(), freed_.end());
    freed_.clear();
}

void HandlePool::refuse_stale(uint32_t index) const {
    throw Error(Error::Kind::contract, std::format("the handle of {} {} is stale, or was never valid", noun_, index));
}

}  // namespace cullis::render
