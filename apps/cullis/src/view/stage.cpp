#include "view/stage.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cullis::app {
namespace {

/// It glows, to show in shade, and has two sides, since what it replaces may have.
scene::Material highlight_material() {
    return {
        .base_colour = {0.02F, 0.25F, 0.9F},
        .metallic = 0,
        .roughness = 0.6F,
        .emissive = {0.01F, 0.1F, 0.4F},
        .double_sided = true,
    };
}

uint32_t pixel_at(double place, uint32_t side) {
    return static_cast<uint32_t>(std::clamp((place + 1) / 2 * side, 0.0, side - 1.0));
}

}  // namespace

Stage::Stage(gpu::Device& device, std::unique_ptr<Document> document)
    : document_(std::move(document)),
      gpu_scene_(device),
      placed_(gpu_scene_, document_->scene, document_->director.pose()),
      highlight_(gpu_scene_.add_material(highlight_material())) {
    follow_selection();
    gpu_scene_.upload();
    remake_renderer(document_->options.renderer);
}

void Stage::resize(render::Size size) {
    if (size == this->size()) return;
    renderer_->resize(size);
    document_->options.renderer.size = size;
}

void Stage::choose(const Choice& choice, size_t value) {
    PlayOptions options = document_->options;
    choice.set(options, value);
    if (choice.is_switch) remake_renderer(options.renderer);
    document_->options.frame = options.frame;
}

void Stage::choose_animation(std::optional<uint32_t> index) {
    document_->director.choose_animation(index);
    std::vector<uint32_t> all(document_->scene.instances.size());
    std::ranges::iota(all, 0U);
    placed_.follow(document_->director.pose(), all);
}

void Stage::draw(double elapsed_s) {
    follow_document(elapsed_s);
    renderer_->render(document_->director.camera(), frame_options());
    while (const std::optional<render::FrameStats> stats = renderer_->take_stats()) history_.add(*stats);
}

std::optional<Hit> Stage::probe(const glm::dvec2& place) {
    draw_for_probe();
    const size_t pixel = size_t{pixel_at(place.y, size().height)} * size().width + pixel_at(place.x, size().width);
    const uint32_t instance = prober_->read_ids()[pixel];
    if (instance == render::no_id) return std::nullopt;
    return Hit{instance, unproject(document_->director.camera(), size().aspect(), place, prober_->read_depth()[pixel])};
}

std::optional<glm::dvec3> Stage::probe_surroundings() {
    // A prime, so that the samples do not line up in columns.
    constexpr size_t stride = 97;
    draw_for_probe();
    auto depths = std::ranges::to<std::vector>(prober_->read_depth() | std::views::stride(stride));
    std::erase(depths, 0.0F);
    if (depths.empty()) return std::nullopt;
    const auto median = depths.begin() + std::ssize(depths) / 2;
    std::ranges::nth_element(depths, median);
    return unproject(document_->director.camera(), size().aspect(), {0, 0}, *median);
}

std::span<const render::Pixel> Stage::photograph() {
    follow_document(0);
    renderer_->render_whole(document_->director.camera(), frame_options());
    return renderer_->read_colour();
}

void Stage::remake_renderer(const render::RendererOptions& options) {
    renderer_ = std::make_unique<render::Renderer>(gpu_scene_, for_colour(options));
    prober_.reset();
    document_->options.renderer = options;
    document_->options.renderer.switches.raster = renderer_->raster();
}

void Stage::draw_for_probe() {
    if (!prober_) {
        render::RendererOptions options = document_->options.renderer;
        options.samples = 1;
        options.switches.shadows = false;
        prober_ = std::make_unique<render::Renderer>(gpu_scene_, options);
    }
    if (prober_->size() != size()) prober_->resize(size());

    follow_document(0);
    render::FrameOptions options = frame_options();
    options.colour = false;
    options.ids = true;
    options.show = render::Show::lit;
    prober_->render_whole(document_->director.camera(), options);
}

void Stage::follow_document(double elapsed_s) {
    Director& director = document_->director;
    placed_.follow(director.pose(), director.advance(elapsed_s));
    follow_selection();
}

void Stage::follow_selection() {
    const Selection& selection = document_->selection;
    if (std::exchange(hidden_revision_, selection.hidden_revision()) != selection.hidden_revision()) {
        for (uint32_t index = 0; index < selection.hidden().size(); ++index) {
            gpu_scene_.set_hidden(placed_.instance(index), selection.hidden()[index]);
        }
    }
    const scene::InstanceRange selected = selection.instances();
    if (selected.begin() == highlighted_.begin() && selected.end() == highlighted_.end()) return;
    for (const uint32_t index : highlighted_)
        gpu_scene_.set_material(placed_.instance(index), placed_.material_of(index));
    for (const uint32_t index : selected) gpu_scene_.set_material(placed_.instance(index), highlight_);
    highlighted_ = selected;
}

render::FrameOptions Stage::frame_options() const {
    render::FrameOptions options = document_->options.frame;
    options.up = document_->director.up();
    options.frozen_camera = document_->director.frozen_camera();
    return options;
}

}  // namespace cullis::app
