// Removes unfinished files when SIGINT, SIGTERM or SIGHUP stops the program, which then still dies of that signal.
// Any thread may call these.
#pragma once

#include <filesystem>
#include <shared_mutex>

namespace cullis::app {

/// A signal waits for as long as the result lives, so that must be brief. A thread holds one at a time.
[[nodiscard]] std::shared_lock<std::shared_mutex> delay_stop_signals();

/// Make the file and call this under one delay.
void remove_on_stop_signal(const std::filesystem::path& path);
void forget_on_stop_signal(const std::filesystem::path& path);

}  // namespace cullis::app
