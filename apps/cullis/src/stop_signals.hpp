// When SIGINT, SIGTERM or SIGHUP stops the program, it removes its unfinished files, says why it stops, and then still
// dies of that signal. Any thread may call these.
#pragma once

#include <filesystem>
#include <shared_mutex>

namespace cullis::app {

/// From here on, too, a closed pipe or a limit on a file's size fails the write, where a signal would end the program.
void handle_stop_signals();

/// A signal waits for as long as the result lives, so that must be brief. A thread holds one at a time.
[[nodiscard]] std::shared_lock<std::shared_mutex> delay_stop_signals();

/// Make the file and call this under one delay.
void remove_on_stop_signal(const std::filesystem::path& path);
void forget_on_stop_signal(const std::filesystem::path& path);

}  // namespace cullis::app
