#include "console.hpp"

#include <unistd.h>

#include <cstdio>
#include <format>
#include <print>

namespace cullis::app {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        // U+0080 to U+009F are controls too.
        const auto next = static_cast<unsigned char>(i + 1 < text.size() ? text[i + 1] : 0);
        if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {
            result += std::format("\\x{:02x}", next);
            ++i;
        } else if (byte < 0x20 || byte == 0x7F) {
            result += std::format("\\x{:02x}", byte);
        } else {
            result += text[i];
        }
    }
    return result;
}

std::string grouped(uint64_t number) {
    std::string digits = std::to_string(number);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

void say(std::string_view message) {
    std::fputs(std::format("cullis: {}\n", printable(message)).c_str(), stderr);
}

Progress::Progress(std::string_view what) : what_(printable(what)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

void Progress::update(uint64_t done, uint64_t total) {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    if (now - last_shown_ < (on_terminal_ ? 250ms : 10s) || done == 0 || done >= total) return;
    last_shown_ = now;

    const double share = static_cast<double>(done) / static_cast<double>(total);
    const double left_s = std::chrono::duration<double>(now - start_).count() * (1 - share) / share;
    std::print(stderr, "{}cullis: {}: {} of {}, about {:.0f} s left{}", on_terminal_ ? erase_line : "", what_,
               grouped(done), grouped(total), left_s, on_terminal_ ? "" : "\n");
    showing_ = on_terminal_;
}

void Progress::erase() noexcept {
    if (showing_) std::fputs(erase_line, stderr);
    showing_ = false;
}

}  // namespace cullis::app
