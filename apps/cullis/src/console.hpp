#pragma once

#include <chrono>
#include <cstdint>
#include <format>
#include <string>
#include <string_view>
#include <utility>

#include "printable.hpp"

namespace cullis::app {

/// 1234567 as "1,234,567".
std::string grouped(uint64_t number);

/// Keeps a file that is opened later from taking the place of a standard stream that the program was started without.
void hold_standard_streams();

/// These write to standard output, and throw an input error if it takes no more.
void print_line(std::string_view text = {});
template <typename First, typename... Rest>
void print_line(std::format_string<First, Rest...> format, First&& first, Rest&&... rest) {
    print_line(std::format(format, std::forward<First>(first), std::forward<Rest>(rest)...));
}
void flush_output();

/// Writes one line to standard error.
void say(std::string_view message);

/// Shows how far long work has come, on standard error: a line rewritten in place on a terminal, and elsewhere a new
/// line now and then. Short work shows nothing.
class Progress {
public:
    explicit Progress(std::string_view what);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    void update(uint64_t done, uint64_t total);
    /// Makes way for other output.
    void erase() noexcept;

private:
    using Clock = std::chrono::steady_clock;

    std::string what_;
    bool on_terminal_;
    bool showing_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_shown_ = start_;
};

}  // namespace cullis::app
