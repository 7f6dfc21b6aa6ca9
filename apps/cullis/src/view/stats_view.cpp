#include "view/stats_view.hpp"

#include <imgui.h>

#include <cmath>

#include "console.hpp"

namespace cullis::app {
namespace {

/// Enough frames to steady the figures, and few enough that they follow the camera.
constexpr size_t median_frames = 15;
constexpr float plot_lines = 4;
constexpr ImVec4 alarm_colour{1, 0.4F, 0.3F, 1};

ImColor colour_of(size_t pass) {
    // Steps of the golden ratio keep neighbours apart, however many there are.
    return ImColor::HSV(std::fmod(static_cast<float>(pass) * 0.618F, 1.0F), 0.6F, 0.95F);
}

/// The value that a share of the last `count` frames are below.
double quantile(const StatsHistory& history, size_t count, double share, const auto& value_of) {
    std::array<double, StatsHistory::capacity> room{};
    const std::span values(room.data(), std::min(count, history.size()));
    for (size_t age = 0; age < values.size(); ++age) values[age] = value_of(history.at_age(age));
    const auto wanted = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, wanted);
    return *wanted;
}

double median(const StatsHistory& history, const auto& value_of) {
    return quantile(history, median_frames, 0.5, value_of);
}

void draw_plot(const StatsHistory& history) {
    // One slow frame, such as a first, leaves the plot rather than flattening it.
    const double top_ms =
        1.25 * quantile(history, StatsHistory::capacity, 0.9, [](auto& frame) { return frame.gpu_ms; });
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, plot_lines * ImGui::GetFontSize()});
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg));
    const float bar_width = (max.x - min.x) / StatsHistory::capacity;
    for (size_t age = 0; age < history.size() && top_ms > 0; ++age) {
        const float right = max.x - static_cast<float>(age) * bar_width;
        float bottom = max.y;
        for (size_t pass = 0; pass < render::pass_names.size(); ++pass) {
            const auto share = static_cast<float>(history.at_age(age).pass_ms[pass] / top_ms);
            const float top = std::max(bottom - share * (max.y - min.y), min.y);
            list.AddRectFilled({right - bar_width, top}, {right, bottom}, colour_of(pass));
            bottom = top;
        }
    }
}

void draw_row(const char* label, uint64_t instances, uint64_t meshlets, uint64_t triangles) {
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(label);
    for (const uint64_t count : {instances, meshlets, triangles}) {
        ImGui::TableNextColumn();
        ImGui::TextUnformatted(grouped(count).c_str());
    }
}

}  // namespace

void draw_times(const StatsHistory& history) {
    ImGui::Text("GPU %.2f ms   CPU %.2f ms", median(history, [](auto& frame) { return frame.gpu_ms; }),
                median(history, [](auto& frame) { return frame.cpu_ms; }));
    draw_plot(history);
    if (!ImGui::BeginTable("passes", 2, ImGuiTableFlags_SizingFixedFit)) return;
    for (size_t pass = 0; pass < render::pass_names.size(); ++pass) {
        const std::string_view name = render::pass_names[pass];
        const double ms = median(history, [&](auto& frame) { return frame.pass_ms[pass]; });
        ImGui::TableNextColumn();
        ImGui::TextColored(colour_of(pass), "%-17.*s %5.*f", static_cast<int>(name.size()), name.data(),
                           ms < 99 ? 2 : 0, ms);
    }
    ImGui::EndTable();
}

void draw_counts(const Document& document, const render::FrameStats& stats) {
    if (ImGui::BeginTable("counts", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp)) {
        for (const char* heading : {"", "instances", "meshlets", "triangles"}) ImGui::TableSetupColumn(heading);
        ImGui::TableHeadersRow();
        draw_row("scene", document.scene.instances.size(), document.placed.meshlets, document.placed.triangles);
        for (size_t phase = 0; phase < stats.phases.size(); ++phase) {
            const render::PhaseStats& drawn = stats.phases[phase];
            draw_row(phase == 0 ? "phase one" : "phase two", drawn.instances_drawn, drawn.meshlets_drawn,
                     drawn.triangles_drawn);
        }
        ImGui::EndTable();
    }
    if (stats.instances_overflowed > 0) {
        ImGui::TextColored(alarm_colour, "Overflow: %s instances had no room",
                           grouped(stats.instances_overflowed).c_str());
    } else {
        ImGui::TextDisabled("No overflow");
    }
}

}  // namespace cullis::app
