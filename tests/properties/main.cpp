// Plays random episodes, and fails unless culling changed none of their frames.
#include <CLI/CLI.hpp>
#include <print>

#include "cullis/gpu/bundled_drivers.hpp"
#include "episode.hpp"

namespace cullis::testing {
namespace {

struct Options {
    uint32_t first_seed = 0;
    uint32_t seeds = 1;
    uint32_t steps = 100;
    std::string device = "llvmpipe";
    bool validates = true;
};

double percent(uint64_t part, uint64_t whole) {
    return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

bool play(const Options& options) {
    uint32_t faults = 0;
    const auto report = [&](std::string_view fault) {
        std::println("FAULT: {}", fault);
        ++faults;
    };
    gpu::add_bundled_drivers();
    const gpu::Instance instance(options.validates ? gpu::InstanceOptions{report} : gpu::InstanceOptions{});
    gpu::PhysicalDevice physical = gpu::choose_device(instance.devices(), options.device);
    gpu::enable_ray_tracing(physical);
    gpu::Device device(instance, physical);

    Tally tally;
    for (uint32_t seed = options.first_seed; seed - options.first_seed < options.seeds; ++seed) {
        // This comes first, in case of a crash.
        std::println("Playing --seed {} --steps {}", seed, options.steps);
        std::fflush(stdout);
        if (const std::string fault = play_episode(device, seed, options.steps, tally); !fault.empty()) report(fault);
        std::println(
            "So far: {} frames, {} faults, {} with the hardware's exceptions. Culling kept {:.0f}% of triangles. "
            "{} of {} clear samples hold Embree's instance.",
            tally.frames, faults, tally.excepted_frames, percent(tally.culled_triangles, tally.unculled_triangles),
            tally.agreeing_samples, tally.clear_samples);
    }
    // One episode may show nothing by chance.
    if (options.seeds > 1 && tally.culled_triangles >= tally.unculled_triangles) report("nothing was culled");
    if (options.seeds > 1 && tally.agreeing_samples == 0) report("nothing was seen");
    return faults == 0;
}

}  // namespace
}  // namespace cullis::testing

int main(int argc, char** argv) try {
    cullis::testing::Options options;
    CLI::App app("Draws random scenes, edits and cameras with culling and without, and compares them.");
    app.option_defaults()->always_capture_default();
    app.add_option("--seed", options.first_seed, "The first episode's");
    app.add_option("--seeds", options.seeds, "How many episodes to play");
    app.add_option("--steps", options.steps, "In each episode");
    app.add_option("--device", options.device)->envname("CULLIS_TEST_DEVICE");
    app.add_option("--validation", options.validates, "on or off");
    CLI11_PARSE(app, argc, argv);
    return cullis::testing::play(options) ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
}
