// Drives down a street, prints what each view drew in the last frame, and writes that frame.
#include <fstream>
#include <iostream>
#include <optional>
#include <string_view>

#include "counts.hpp"
#include "culling.hpp"
#include "engine.hpp"

namespace {

constexpr uint32_t frame_count = 8;
constexpr float frame_time_s = 0.1F;

void write_ppm(const std::string& path, VkExtent2D extent, std::span<const uint8_t> rgba) {
    std::ofstream file(path, std::ios::binary);
    file << "P6\n" << extent.width << ' ' << extent.height << "\n255\n";
    for (size_t i = 0; i < rgba.size(); i += 4) file.write(reinterpret_cast<const char*>(&rgba[i]), 3);
    if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void play(bool culls, const std::string& path) {
    Features features = Engine::features();
    if (culls) require_culling(features);
    Gpu gpu(features);
    City city;
    Engine engine(gpu, city);
    std::optional<Culling> culling;
    if (culls) culling.emplace(gpu, engine, static_cast<uint32_t>(city.objects.size()));

    std::array<uint32_t, view_count> drawn{};
    std::vector<const cull::FrameResult*> counts;
    std::span<const uint8_t> picture;
    for (uint32_t number = 1; number <= frame_count; ++number) {
        city.advance(frame_time_s);
        const Frame& frame = engine.begin_frame();
        if (culling) {
            const cull::Scene scene = culling->describe(city, frame);
            for (const ViewIndex view : {sun, camera}) culling->draw(engine, frame, scene, view);
        } else {
            for (const ViewIndex view : {sun, camera}) drawn[view] = engine.draw_everything(frame, engine.views[view]);
        }
        if (number == frame_count) picture = engine.copy_picture(frame);
        if (number == frame_count && culling) {
            for (const cull::View& view : culling->views) counts.push_back(copy_counts(gpu, frame, view));
        }
        engine.submit(frame);
    }
    check(vkQueueWaitIdle(gpu.queue));

    for (const ViewIndex view : {sun, camera}) {
        const uint32_t count = culling ? objects_drawn(*counts[view]) : drawn[view];
        std::cout << engine.views[view].name << ": drew " << count << " of " << city.objects.size() << " objects\n";
    }
    write_ppm(path, engine.views[camera].colour.extent, picture);
}

}  // namespace

int main(int count, char** arguments) try {
    bool culls = true;
    std::string path = "city.ppm";
    for (const std::string_view argument : std::span(arguments, count).subspan(1)) {
        if (argument == "--no-culling") {
            culls = false;
        } else if (argument.starts_with('-')) {
            std::cerr << "usage: embed [--no-culling] [OUT.ppm]\n";
            return 2;
        } else {
            path = argument;
        }
    }
    play(culls, path);
} catch (const std::exception& error) {
    std::cerr << "embed: " << error.what() << '\n';
    return 1;
}
