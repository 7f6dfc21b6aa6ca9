#include "baseline.hpp"

#include <algorithm>

#include "bench_report.hpp"
#include "console.hpp"
#include "input_error.hpp"
#include "json_input.hpp"

namespace cullis::app {
namespace {

constexpr double longest_ms = 1e9;

/// What must be alike for two runs' times to be compared.
constexpr std::array conditions{"scene", "device", "driver", "size", "samples", "history", "first_frame", "frames"};

double median_ms(const Json& spreads, const std::string& name) {
    const Json& spread = member(spreads, name);
    return within(name, [&] { return number_member(spread, "median", 0, longest_ms); });
}

Json read_report(const std::string& path) {
    Json report = read_versioned_json(path, report_version);
    const auto is_object = [&](const char* key) { return report.contains(key) && report[key].is_object(); };
    if (!std::ranges::all_of(std::array{"gpu_ms", "passes", "switches", "view"}, is_object)) {
        refuse("it is not a report from bench --json");
    }
    if (median_ms(report, "gpu_ms") == 0) refuse("its frames took no time");
    median_ms(report, "cpu_ms");
    for (const auto& pass : report["passes"].items()) median_ms(report["passes"], pass.key());
    return report;
}

/// The new object's keys, and then those that only the old one has.
std::vector<std::string> keys_of_either(const Json& old, const Json& now) {
    std::vector<std::string> keys;
    for (const auto& entry : now.items()) keys.push_back(entry.key());
    for (const auto& entry : old.items()) {
        if (!now.contains(entry.key())) keys.push_back(entry.key());
    }
    return keys;
}

void warn_if_unlike(const Json& old, const Json& now, const std::string& key) {
    const auto text = [&](const Json& side) { return side.contains(key) ? to_text(side[key]) : "not stated"; };
    if (text(old) != text(now))
        say(std::format("warning: {} is {}, and in the baseline {}", key, text(now), text(old)));
}

double change_percent(double old_ms, double now_ms) {
    return 100 * (now_ms / old_ms - 1);
}

void print_times(std::string_view indent, const Json& old, const Json& now, const std::string& name) {
    const auto cell = [&](const Json& side) {
        return side.contains(name) ? std::format("{:.3f}", median_ms(side, name)) : "-";
    };
    std::string change = "-";
    if (old.contains(name) && now.contains(name) && median_ms(old, name) > 0) {
        change = std::format("{:+.1f}%", change_percent(median_ms(old, name), median_ms(now, name)));
    }
    print_row(std::format("{}{}", indent, printable(name)), cell(old), cell(now), change);
}

}  // namespace

Baseline::Baseline(const std::string& path) : old_(within(path, [&] { return read_report(path); })) {}

void Baseline::print_change(const Json& report) const {
    print_line();
    print_row("medians", "baseline", "now", "change");
    print_times("", old_, report, "gpu_ms");
    for (const std::string& pass : keys_of_either(old_["passes"], report["passes"])) {
        print_times("  ", old_["passes"], report["passes"], pass);
    }
    print_times("", old_, report, "cpu_ms");

    for (const char* key : conditions) warn_if_unlike(old_, report, key);
    for (const char* group : {"switches", "view"}) {
        for (const std::string& key : keys_of_either(old_[group], report[group])) {
            warn_if_unlike(old_[group], report[group], key);
        }
    }
}

bool Baseline::check_slowdown(const Json& report, double allowed_percent) const {
    const double slowdown = change_percent(median_ms(old_, "gpu_ms"), median_ms(report, "gpu_ms"));
    if (slowdown <= allowed_percent) return true;
    say(std::format("the median frame is {:.1f}% slower than the baseline's, and {:g}% is allowed", slowdown,
                    allowed_percent));
    return false;
}

}  // namespace cullis::app
