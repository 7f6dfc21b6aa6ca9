#include "cullis/gpu/readback_ring.hpp"

#include "cullis/gpu/commands.hpp"

namespace cullis::gpu {

ReadbackRing::ReadbackRing(Device& device, uint32_t entries, VkDeviceSize entry_size, const char* label)
    : device_(&device),
      entry_size_(entry_size),
      buffer_(device, entries * entry_size, Placement::readback, label),
      tickets_(entries) {}

void ReadbackRing::push(VkCommandBuffer commands, VkBuffer source, VkDeviceSize offset) {
    copy(commands, source, offset, buffer_.handle(), next_index() * entry_size_, entry_size_);
    tickets_[next_index()] = device_->next_ticket();
    ++pushed_;
    if (pushed_ - popped_ > tickets_.size()) ++popped_;
}

std::optional<ReadbackRing::Entry> ReadbackRing::pop() {
    const uint32_t index = index_of(popped_);
    if (popped_ == pushed_ || !device_->finished(tickets_[index])) return std::nullopt;
    ++popped_;
    return Entry{index, buffer_.bytes().subspan(index * entry_size_, entry_size_)};
}

}  // namespace cullis::gpu
