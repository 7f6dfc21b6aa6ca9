#pragma once

#include <string>

#include "json.hpp"

namespace cullis::app {

/// An earlier report of `bench`, to compare a new one with.
class Baseline {
public:
    /// Throws an input error unless the file is such a report.
    explicit Baseline(const std::string& path);

    /// Prints the change in each median time, and warns of each way in which the two runs were not alike.
    void print_change(const Json& report) const;
    /// Whether the median frame is slower by no more than that. If not, it says so.
    bool check_slowdown(const Json& report, double allowed_percent) const;

private:
    Json old_;
};

}  // namespace cullis::app
