#include "capture_pipeline.hpp"

#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <list>

#include "capture_names.hpp"
#include "console.hpp"
#include "image_files.hpp"
#include "stopwatch.hpp"

namespace cullis::app {
namespace {

/// For the frames between drawing and their names. One frame is let through whatever its size.
constexpr size_t memory_budget_bytes = size_t{1} << 30;

/// A frame on its way. Slots are used again and again, since fresh memory costs more than filling it does.
struct Slot {
    CapturedFrame frame;
    std::string png;
    std::list<OutputFile> files;
};

size_t slot_count(const CaptureOptions& options, size_t most_pixels) {
    const size_t samples = options.per_sample ? options.play.renderer.samples : 1;
    size_t pixel_bytes = 0;
    // Colour is held, split into rows, deflated and then put in chunks, and noise does not shrink.
    if (!options.colour_path.empty()) pixel_bytes += 4 * sizeof(render::Pixel);
    if (!options.depth_path.empty()) pixel_bytes += samples * sizeof(float);
    if (!options.ids_path.empty()) pixel_bytes += samples * sizeof(uint32_t);
    // With two a core, a slow frame that holds up the naming of later ones leaves no core idle.
    const size_t busy = 2 * static_cast<size_t>(tbb::info::default_concurrency());
    return std::clamp<size_t>(memory_budget_bytes / (most_pixels * pixel_bytes), 1, busy);
}

/// Makes the PNG, and turns depth into distance in place.
void encode(Slot& slot) {
    CapturedFrame& frame = slot.frame;
    if (!frame.colour.empty()) slot.png = encode_png(frame.size, frame.colour);
    for (float& depth : frame.depth) depth = depth > 0 ? static_cast<float>(frame.camera.lens.distance_at(depth)) : 0;
}

void write(Slot& slot, const CaptureOptions& options) {
    CapturedFrame& frame = slot.frame;
    const auto open = [&](const std::string& pattern) -> OutputFile& {
        return slot.files.emplace_back(fill_pattern(pattern, frame.number, frame.name));
    };
    std::vector shape{frame.size.height, frame.size.width};
    if (options.per_sample) shape.push_back(options.play.renderer.samples);
    if (!frame.colour.empty()) open(options.colour_path).write(slot.png);
    if (!frame.depth.empty()) write_npy(open(options.depth_path), shape, frame.depth);
    if (!frame.ids.empty()) write_npy(open(options.ids_path), shape, frame.ids);
    for (OutputFile& file : slot.files) file.close();
}

void rename(Slot& slot) {
    OutputFile::commit_together(slot.files);
    slot.files.clear();
}

}  // namespace

StageTimes& StageTimes::operator+=(const StageTimes& other) {
    gpu_ms += other.gpu_ms;
    draw_ms += other.draw_ms;
    read_back_ms += other.read_back_ms;
    encode_ms += other.encode_ms;
    write_ms += other.write_ms;
    rename_ms += other.rename_ms;
    return *this;
}

StageTimes capture_frames(const CaptureOptions& options, size_t count, size_t most_pixels,
                          const std::function<void(CapturedFrame&)>& draw) {
    // Frames leave in order, and no more are under way than there are slots, so a slot is free when its turn comes.
    std::vector<Slot> slots(slot_count(options, most_pixels));
    size_t drawn = 0;
    size_t named = 0;
    StageTimes total;
    Progress progress("capturing frames");

    const auto draw_next = [&](tbb::flow_control& control) {
        Slot* slot = &slots[drawn % slots.size()];
        if (drawn++ < count) {
            draw(slot->frame);
        } else {
            control.stop();
        }
        return slot;
    };
    const auto encode_and_write = [&](Slot* slot) {
        timed(slot->frame.times.encode_ms, [&] { encode(*slot); });
        timed(slot->frame.times.write_ms, [&] { write(*slot, options); });
        return slot;
    };
    const auto finish = [&](Slot* slot) {
        timed(slot->frame.times.rename_ms, [&] { rename(*slot); });
        total += slot->frame.times;
        progress.update(++named, count);
    };
    tbb::parallel_pipeline(slots.size(),
                           tbb::make_filter<void, Slot*>(tbb::filter_mode::serial_in_order, draw_next) &
                               tbb::make_filter<Slot*, Slot*>(tbb::filter_mode::parallel, encode_and_write) &
                               tbb::make_filter<Slot*, void>(tbb::filter_mode::serial_in_order, finish));
    return total;
}

}  // namespace cullis::app
