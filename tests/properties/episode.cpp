#include "episode.hpp"

#include <format>

#include "cullis/error.hpp"
#include "cullis/render/compare.hpp"
#include "oracle.hpp"

namespace cullis::testing {
namespace {

using render::Renderer;

/// Every fifth seed has lights and shadows. Both are culled too, and shadows' structures have a history too.
bool is_lit(uint32_t seed) {
    return seed % 5 == 4;
}

/// Any 4 seeds in a row have both rasterisers at both sample counts. Some leave hardly any room for triangles.
render::RendererOptions options_for(const gpu::Device& device, uint32_t seed, cull::Level level, Random& random) {
    render::RendererOptions options{
        .size = {1, 1},
        .samples = seed % 4 < 2 ? 1U : 4U,
        .switches = {level, seed % 2 == 0 ? render::Raster::compute : render::Raster::hardware},
        .first_packed_triangles = random.one_of({1U, 1000U, 100'000U}),
    };
    options.switches.froxel_lights = options.switches.shadow_ceilings = level != cull::Level::off;
    options.switches.shadows = is_lit(seed) && device.physical().traces_rays;
    if (random.one_in(4)) options.queue_capacity = random.one_of({1U, 50U});
    return options;
}

/// Every 61st seed has enough slots for the culler to bound blocks of them.
uint32_t hidden_slots_for(uint32_t seed) {
    return seed % 61 == 60 ? 1U << 19 : 0;
}

class Episode {
public:
    Episode(gpu::Device& device, uint32_t seed, Tally& tally)
        : tally_(tally),
          random_(seed),
          world_(device, random_, {.hidden_slots = hidden_slots_for(seed), .has_lights = is_lit(seed)}),
          has_sections_(random_.one_in(3)),
          unculled_(world_.gpu_scene(), options_for(device, seed, cull::Level::off, random_)),
          steady_(world_.gpu_scene(), options_for(device, seed, cull::Level::full, random_)),
          fitful_(world_.gpu_scene(), options_for(device, seed,
                                                  random_.one_of({cull::Level::frustum, cull::Level::instances,
                                                                  cull::Level::full, cull::Level::full}),
                                                  random_)) {
        resize();
        cut();
    }

    std::string step() {
        for (uint32_t left = random_.one_of({0U, 1U, 2U, 10U}); left > 0; --left) world_.edit();
        if (random_.one_in(25)) resize();
        if (random_.one_in(6)) cut();
        if (random_.one_in(2)) camera_ = drifted(camera_, random_, world_.arena());

        if (random_.one_in(4)) fitful_.forget_history();
        const bool fitful_draws = !random_.one_in(3);

        // All are submitted before any is waited for, as in a program with several views.
        start(unculled_);
        start(steady_);
        if (fitful_draws) start(fitful_);
        tally_.unculled_triangles += finish(unculled_).triangles_drawn();
        tally_.culled_triangles += finish(steady_).triangles_drawn();
        if (const std::string fault = compare(steady_); !fault.empty()) return "drawing every step, " + fault;
        if (std::string fault = find_stray_id(world_, steady_); !fault.empty()) return fault;
        if (fitful_draws) {
            finish(fitful_);
            if (const std::string fault = compare(fitful_); !fault.empty()) return "with a broken history, " + fault;
        }
        return !options_.section && random_.one_in(8) ? ask_embree() : "";
    }

private:
    void resize() {
        const render::Size size = random_size(random_);
        for (Renderer* renderer : {&unculled_, &steady_, &fitful_}) renderer->resize(size);
    }

    void cut() {
        camera_ = random_camera(random_, world_.arena());
        options_.section.reset();
        if (has_sections_ && random_.one_in(2)) options_.section = random_section(random_, world_.arena());
    }

    void start(Renderer& renderer) const {
        renderer.render(camera_, options_);
        renderer.start_reading({.colour = true, .depth = true, .ids = &renderer == &steady_, .surfaces = true});
    }

    render::FrameStats finish(Renderer& renderer) const {
        const render::FrameStats stats = renderer.take_last_stats();
        return stats.instances_overflowed == 0 ? stats : renderer.render_whole(camera_, options_);
    }

    std::string compare(Renderer& culled) {
        const render::Comparison comparison = render::compare_frames(culled, unculled_);
        ++tally_.frames;
        if (!comparison.exceptions.empty()) ++tally_.excepted_frames;
        return comparison.faults;
    }

    std::string ask_embree() {
        const Verdict verdict = judge_by_rays(world_, camera_, steady_);
        tally_.clear_samples += verdict.clear_samples;
        tally_.agreeing_samples += verdict.agreeing_samples;
        return verdict.fault;
    }

    Tally& tally_;
    Random random_;
    World world_;
    bool has_sections_;
    Renderer unculled_;
    Renderer steady_;
    Renderer fitful_;
    scene::Camera camera_;
    render::FrameOptions options_{.ids = true};
};

}  // namespace

std::string play_episode(gpu::Device& device, uint32_t seed, uint32_t steps, Tally& tally) {
    uint32_t step = 0;
    std::string fault;
    try {
        Episode episode(device, seed, tally);
        while (fault.empty() && step++ < steps) fault = episode.step();
    } catch (const Error& error) {
        fault = error.what();
    }
    return fault.empty() ? fault : std::format("step {}: {}", step, fault);
}

}  // namespace cullis::testing
