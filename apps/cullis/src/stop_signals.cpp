#include "stop_signals.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <set>
#include <thread>

namespace cullis::app {
namespace {

// A handler can safely do little more than post a semaphore, so a thread that waits on it does the rest.
sem_t signalled;
std::atomic<int> signal_number;

void on_signal(int number) {
    signal_number = number;
    sem_post(&signalled);
}

struct Cleaner {
    Cleaner() {
        sem_init(&signalled, 0, 0);
        std::thread([this] { clean_and_die(); }).detach();
        for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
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
