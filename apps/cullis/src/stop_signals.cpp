#include "stop_signals.hpp"

#include <poll.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <format>
#include <mutex>
#include <set>
#include <thread>
#include <tuple>
#include <utility>

#include "commands.hpp"

namespace cullis::app {
namespace {

struct Signal {
    int number;
    const char* message;
};

constexpr auto stop_signals = std::to_array<Signal>({
    {SIGINT, "stopped by SIGINT"},
    {SIGTERM, "stopped by SIGTERM"},
    {SIGHUP, "stopped by SIGHUP"},
    {SIGBUS,
     "cannot use memory that is mapped from a file: lavapipe's needs room in XDG_RUNTIME_DIR or /tmp, and under "
     "`ulimit -f`"},
});

// A handler can safely do little more than post a semaphore, so a thread that waits on it does the rest.
sem_t signalled;
std::atomic<int> signal_number;

void on_signal(int number) {
    signal_number = number;
    sem_post(&signalled);
    if (number != SIGBUS) return;
    while (true) pause();  // returning would make the same access again
}

/// It goes around `stderr`, whose lock a stalled thread may hold, and does not wait for a reader.
void say_stopped(int number) {
    const char* message = std::ranges::find(stop_signals, number, &Signal::number)->message;
    const std::string line = std::format("{}cullis: {}\n", isatty(STDERR_FILENO) ? "\n" : "", message);
    pollfd stream{.fd = STDERR_FILENO, .events = POLLOUT};
    if (poll(&stream, 1, 0) == 1) std::ignore = write(stream.fd, line.data(), line.size());
}

struct Cleaner {
    Cleaner() {
        sem_init(&signalled, 0, 0);
        std::thread([this] { clean_and_die(); }).detach();
        for (const auto& [number, message] : stop_signals) {
            // What the caller chose to ignore, as nohup does, stays ignored.
            struct sigaction inherited{};
            sigaction(number, nullptr, &inherited);
            if (inherited.sa_handler != SIG_IGN) std::signal(number, on_signal);
        }
    }

    void clean_and_die() {
        while (sem_wait(&signalled) != 0) continue;
        const std::unique_lock no_more_files(delays);
        const std::scoped_lock lock(paths_mutex);
        for (const std::string& path : paths) std::remove(path.c_str());
        const int number = signal_number;
        std::signal(number, SIG_DFL);
        say_stopped(number);
        if (number == SIGBUS) std::_Exit(std::to_underlying(ExitStatus::device_failure));
        std::raise(number);
    }

    std::shared_mutex delays;
    std::mutex paths_mutex;
    std::set<std::string> paths;
};

Cleaner& cleaner() {
    static Cleaner& only = *new Cleaner;  // never destroyed, since a signal may come while the program exits
    return only;
}

}  // namespace

void handle_stop_signals() {
    cleaner();
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

std::shared_lock<std::shared_mutex> delay_stop_signals() {
    return std::shared_lock(cleaner().delays);
}

void remove_on_stop_signal(const std::filesystem::path& path) {
    const std::scoped_lock lock(cleaner().paths_mutex);
    cleaner().paths.insert(path.native());
}

void forget_on_stop_signal(const std::filesystem::path& path) {
    const std::scoped_lock lock(cleaner().paths_mutex);
    cleaner().paths.erase(path.native());
}

}  // namespace cullis::app
