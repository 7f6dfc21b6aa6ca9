#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace cullis::app {

/// The text with its control characters written as escapes, so that a name from a file cannot drive the terminal.
std::string printable(std::string_view text);

/// 1234567 as "1,234,567".
std::string grouped(uint64_t number);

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
