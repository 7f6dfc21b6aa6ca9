#pragma once

#include "options.hpp"

namespace cullis::app {

enum class ExitStatus { done = 0, check_failed = 1, bad_input = 2, device_failure = 3 };

ExitStatus run(const CaptureOptions& options);
ExitStatus run(const BenchOptions& options);
ExitStatus run(const CheckOptions& options);
ExitStatus run(const ViewOptions& options);
ExitStatus run(const InfoOptions& options);

}  // namespace cullis::app
