#pragma once

#include <chrono>

namespace cullis::app {

class Stopwatch {
public:
    double elapsed_ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point start_ = Clock::now();
};

/// Does the work, and adds its time to the total.
void timed(double& total_ms, const auto& work) {
    const Stopwatch stopwatch;
    work();
    total_ms += stopwatch.elapsed_ms();
}

}  // namespace cullis::app
