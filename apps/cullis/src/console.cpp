#include "console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "input_error.hpp"

namespace cullis::app {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

void check_output() {
    if (!std::ferror(stdout)) return;
    const int cause = errno;
    std::clearerr(stdout);  // the viewer tells of it once, and goes on
    refuse("cannot write to standard output: {}", std::generic_category().message(cause));
}

}  // namespace

std::string grouped(uint64_t number) {
    std::string digits = std::to_string(number);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

void hold_standard_streams() {
    // A new file gets the lowest free number. Writing to this one fails, as writing to a closed stream does.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) == -1) open("/dev/null", O_RDONLY);
    }
}

void print_line(std::string_view text) {
    const std::string line = std::string(text) + '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
    check_output();
}

void flush_output() {
    std::fflush(stdout);
    check_output();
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
    const std::string line =
        std::format("{}cullis: {}: {} of {}, about {:.0f} s left{}", on_terminal_ ? erase_line : "", what_,
                    grouped(done), grouped(total), left_s, on_terminal_ ? "" : "\n");
    std::fputs(line.c_str(), stderr);
    showing_ = on_terminal_;
}

void Progress::erase() noexcept {
    if (showing_) std::fputs(erase_line, stderr);
    showing_ = false;
}

}  // namespace cullis::app
