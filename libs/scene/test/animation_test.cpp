#include "cullis/scene/animation.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

#include "near.hpp"

namespace cullis::scene {
namespace {

using enum Channel::Interpolation;
using enum Channel::Property;

glm::dvec4 about_y(double degrees) {
    return {0, std::sin(glm::radians(degrees) / 2), 0, std::cos(glm::radians(degrees) / 2)};
}

TEST(Animation, linear_keys_are_joined_by_lines_and_the_ends_hold) {
    const Channel channel{.times_s = {1, 3, 4}, .values = {{0, 0, 0, 0}, {4, 8, 0, 0}, {4, 8, 2, 0}}};
    EXPECT_TRUE(near(channel.sample(0), {0, 0, 0, 0}));
    EXPECT_TRUE(near(channel.sample(1.5), {1, 2, 0, 0}));
    EXPECT_TRUE(near(channel.sample(3.5), {4, 8, 1, 0}));
    EXPECT_TRUE(near(channel.sample(9), {4, 8, 2, 0}));
}

TEST(Animation, a_step_falls_on_the_frame_of_its_key) {
    const Channel channel{.interpolation = step, .times_s = {0, 0.1f}, .values = {glm::vec4(1), glm::vec4(2)}};
    EXPECT_EQ(channel.sample(5.0 / 60).x, 1);
    EXPECT_EQ(channel.sample(6.0 / 60).x, 2);
}

TEST(Animation, two_keys_at_one_time_make_a_cut) {
    const Channel channel{.times_s = {0, 1, 1, 2}, .values = {glm::vec4(0), glm::vec4(1), glm::vec4(7), glm::vec4(9)}};
    EXPECT_EQ(channel.sample(0.5).x, 0.5);
    EXPECT_EQ(channel.sample(1).x, 7);
}

TEST(Animation, a_rotation_turns_at_a_steady_rate_the_shorter_way) {
    const Channel channel{.property = rotation, .times_s = {0, 1}, .values = {about_y(0), -about_y(160)}};
    EXPECT_TRUE(near(channel.sample(0.25), about_y(40)));
}

TEST(Animation, a_rotation_is_as_exact_as_its_keys_at_any_angle) {
    for (const double degrees : {1e-3, 1.0, 30.0, 120.0, 179.99}) {
        const Channel channel{.property = rotation, .times_s = {0, 1}, .values = {about_y(0), about_y(degrees)}};
        for (const double t : {0.001, 0.3, 0.5, 0.999})
            EXPECT_TRUE(near(channel.sample(t), about_y(t * degrees), 1e-7)) << degrees << " " << t;
    }
}

TEST(Animation, equal_rotation_keys_hold_still) {
    const Channel channel{.property = rotation, .times_s = {0, 1}, .values = {about_y(30), about_y(30)}};
    EXPECT_TRUE(near(channel.sample(0.5), about_y(30)));
    for (const double t : {0.0, 0.1, 0.7, 1.0}) EXPECT_EQ(channel.sample(t), channel.sample(0.5));
}

TEST(Animation, a_cubic_spline_reproduces_a_cubic) {
    // t^3 is 1 and 27 at the keys, with slopes of 3 and 27. The outer tangents must not count.
    const Channel channel{
        .interpolation = cubic,
        .times_s = {1, 3},
        .values = {glm::vec4(99), glm::vec4(1), glm::vec4(3), glm::vec4(27), glm::vec4(27), glm::vec4(99)}};
    EXPECT_DOUBLE_EQ(channel.sample(1.5).x, 1.5 * 1.5 * 1.5);
    EXPECT_EQ(channel.sample(0).x, 1);
    EXPECT_EQ(channel.sample(4).x, 27);
}

TEST(Animation, a_cubic_rotation_has_unit_length) {
    const glm::vec4 flat(0);
    const Channel channel{.property = rotation,
                          .interpolation = cubic,
                          .times_s = {0, 1},
                          .values = {flat, about_y(0), flat, flat, about_y(120), flat}};
    EXPECT_TRUE(near(channel.sample(0.5), about_y(60)));
}

TEST(Animation, it_lasts_until_the_last_key_of_any_channel) {
    EXPECT_EQ((Animation{.channels = {{.times_s = {0, 5}}, {.times_s = {1, 2}}}}.duration_s()), 5);
    EXPECT_EQ(Animation{}.duration_s(), 0);
}

}  // namespace
}  // namespace cullis::scene
