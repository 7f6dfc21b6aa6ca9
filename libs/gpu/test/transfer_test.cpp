#include <algorithm>
#include <string>

#include "cullis/gpu/bundled_drivers.hpp"
#include "cullis/gpu/commands.hpp"
#include "cullis/gpu/readback_ring.hpp"
#include "cullis/gpu/staging.hpp"
#include "cullis/testing/gpu_test.hpp"

namespace cullis::gpu {
namespace {

class Transfer : public testing::GpuTest {
protected:
    void push_byte(VkCommandBuffer commands, ReadbackRing& ring, uint8_t value) {
        const Staging::Part part = staging.take(1);
        part.bytes[0] = std::byte{value};
        ring.push(commands, part.buffer, part.offset);
    }

    static std::vector<int> pop_all(ReadbackRing& ring) {
        std::vector<int> values;
        while (const auto entry = ring.pop()) values.push_back(std::to_integer<int>(entry->bytes[0]));
        return values;
    }

    Staging staging{device};
};

TEST(Validation, reports_a_missing_barrier) {
    add_bundled_drivers();
    std::string messages;
    const Instance instance({.on_validation_message = [&](std::string_view message) { messages += message; }});
    Device device(instance, testing::test_device(instance));
    const Buffer buffer(device, 32, Placement::device, "a buffer");

    VkCommandBuffer commands = device.begin();
    vkCmdFillBuffer(commands, buffer.handle(), 0, 16, 0);
    copy(commands, buffer.handle(), 0, buffer.handle(), 16, 16);
    EXPECT_TRUE(messages.contains("READ_AFTER_WRITE")) << messages;
}

TEST_F(Transfer, the_ring_gives_nothing_until_its_submission_has_finished) {
    ReadbackRing ring(device, 4, 1, "a ring");
    push_byte(device.begin(), ring, 7);
    EXPECT_FALSE(ring.pop());
    device.wait(device.submit());
    EXPECT_EQ(pop_all(ring), std::vector{7});
}

TEST_F(Transfer, a_full_ring_loses_its_oldest_entries) {
    ReadbackRing ring(device, 3, 1, "a ring");
    for (uint8_t value = 0; value < 20; ++value) {
        push_byte(device.begin(), ring, value);
        device.submit();
    }
    device.wait_idle();
    EXPECT_EQ(pop_all(ring), (std::vector{17, 18, 19}));
}

TEST_F(Transfer, staging_memory_is_used_again_once_its_submission_has_finished) {
    const auto upload = [&] {
        device.begin();
        const VkDeviceAddress first = staging.take(3'000'000).address;
        EXPECT_NE(staging.take(3'000'000).address, first);
        device.wait(device.submit());
        return device.allocated_bytes();
    };
    for (uint32_t i = 1; i < frames_in_flight; ++i) upload();
    const uint64_t warm = upload();
    for (int i = 0; i < 20; ++i) EXPECT_EQ(upload(), warm);
}

TEST_F(Transfer, a_dropped_buffer_outlives_the_commands_that_use_it_and_no_more) {
    constexpr VkDeviceSize size = 64 << 20;
    VkCommandBuffer commands = device.begin();
    vkCmdFillBuffer(commands, Buffer(device, size, Placement::device, "a buffer").handle(), 0, size, 0);
    const Buffer other(device, 16, Placement::device, "another");
    EXPECT_GE(device.allocated_bytes(), size);

    device.wait(device.submit());
    device.begin();
    EXPECT_LT(device.allocated_bytes(), size);
}

TEST_F(Transfer, a_buffer_past_the_devices_limit_is_refused_by_name) {
    EXPECT_TRUE(testing::throws(Error::Kind::device, "a giant", [&] {
        const Buffer giant(device, VkDeviceSize{1} << 60, Placement::device, "a giant");
    }));
}

}  // namespace
}  // namespace cullis::gpu
