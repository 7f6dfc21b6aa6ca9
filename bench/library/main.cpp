// Prints a table of what the two libraries' calls cost, in scenes of three sizes. It takes a device's name.
#include <cstdio>
#include <print>

#include "cullis/gpu/bundled_drivers.hpp"
#include "figures.hpp"

using namespace cullis;

int main(int argc, char** argv) try {
    constexpr render::Size size{2560, 1440};
    constexpr std::array counts{1000U, 250'000U, 2'500'000U};
    gpu::add_bundled_drivers();
    const gpu::Instance vulkan;
    gpu::Device device(vulkan, gpu::choose_device(vulkan.devices(), argc > 1 ? argv[1] : ""));

    std::println("| Instances | {} | {} | {} |\n|---|---|---|---|", counts[0], counts[1], counts[2]);
    for (const auto measure : {bench::time_culler, bench::time_renderer}) {
        const std::array columns{measure(device, size, counts[0]), measure(device, size, counts[1]),
                                 measure(device, size, counts[2])};
        for (size_t row = 0; row < columns[0].size(); ++row) {
            std::print("| {} |", columns[0][row].label);
            for (const bench::Figures& column : columns)
                std::print(" {:.{}f} |", column[row].value, column[row].value < 10 ? 3 : 0);
            std::println();
        }
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
