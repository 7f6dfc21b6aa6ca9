#pragma once

#include <string_view>
#include <utility>
#include <variant>

namespace cullis::cull {

/// Why a call did nothing. A call that fails records no commands.
enum class [[nodiscard]] Error {
    ok,
    missing_handle,
    feature_not_enabled,
    device_unsupported,
    driver_failed,
    bad_bin_count,
    too_many_slots,
    too_many_meshlets,
    too_many_records,
    bad_extent,
    bad_memory,
    no_index_memory,
    made_by_another_culler,
    bad_scene_address,
    bad_camera,
    bad_viewport,
    bad_depth_compare,
    bad_depth_buffer,
    bad_depth_image,
    depth_mismatch,
    phase_one_missing,
    phase_two_missing,
    wrong_output,
    no_such_bin,
};

/// One line that says what went wrong.
std::string_view describe(Error error);

/// A value, or the error that kept it from being made.
template <typename Value>
class [[nodiscard]] Result {
public:
    Result(Value value) : state_(std::move(value)) {}
    Result(Error error) : state_(error) {}

    explicit operator bool() const { return std::holds_alternative<Value>(state_); }
    Error error() const { return *this ? Error::ok : *std::get_if<Error>(&state_); }

    /// There must be a value.
    Value& operator*() { return *std::get_if<Value>(&state_); }
    Value* operator->() { return std::get_if<Value>(&state_); }

private:
    std::variant<Value, Error> state_;
};

}  // namespace cullis::cull
