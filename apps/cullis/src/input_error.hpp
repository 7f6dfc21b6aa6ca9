#pragma once

#include <format>
#include <string_view>
#include <utility>

#include "cullis/error.hpp"
#include "printable.hpp"

namespace cullis::app {

/// The message is escaped here, since a null in a name would end `what()` early.
template <typename... Arguments>
[[noreturn]] void refuse(std::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Error(Error::Kind::input, printable(std::format(format, std::forward<Arguments>(arguments)...)));
}

/// Calls `work`, and starts the message of any error from it with `place`.
auto within(std::string_view place, const auto& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(error.kind(), std::format("{}: {}", place, error.what()));
    }
}

}  // namespace cullis::app
