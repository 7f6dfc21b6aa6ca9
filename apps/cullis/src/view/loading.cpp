#include "view/loading.hpp"

#include "input_error.hpp"
#include "scene_source.hpp"

namespace cullis::app {

Loading::Loading(const PlayOptions& options)
    : name_(options.scene), document_(std::async(std::launch::async, &Loading::load, this, options)) {}

bool Loading::finishes_within(std::chrono::milliseconds time) const {
    return document_.wait_for(time) == std::future_status::ready;
}

std::unique_ptr<Document> Loading::load(const PlayOptions& options) {
    const auto note_progress = [this](size_t done, size_t total) {
        if (is_cancelled_) refuse("loading was cancelled");
        progress_ = static_cast<float>(done) / static_cast<float>(std::max<size_t>(total, 1));
    };
    return std::make_unique<Document>(options,
                                      load_scene(options.scene, options.file_scene, options.crowd, note_progress));
}

}  // namespace cullis::app
