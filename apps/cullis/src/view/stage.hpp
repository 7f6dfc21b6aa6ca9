#pragma once

#include <memory>

#include "cullis/render/placed_scene.hpp"
#include "view/choices.hpp"
#include "view/document.hpp"
#include "view/stats_history.hpp"

namespace cullis::app {

/// What is seen at a place in the image.
struct Hit {
    uint32_t instance;
    glm::dvec3 point;
};

/// A document on the GPU, which follows the document's changes.
class Stage {
public:
    Stage(gpu::Device& device, std::unique_ptr<Document> document);

    Document& document() const { return *document_; }
    const StatsHistory& history() const { return history_; }
    render::Size size() const { return document_->options.renderer.size; }
    const gpu::Buffer& colour_buffer() const { return renderer_->colour_buffer(); }

    void resize(render::Size size);
    /// Changes nothing if it throws, as it does when the device lacks what the value needs.
    void choose(const Choice& choice, size_t value);
    void choose_animation(std::optional<uint32_t> index);

    /// Submits a frame, and waits for no read-back.
    void draw(double elapsed_s);

    // These three draw a frame of their own and wait for it.

    /// A place is from (-1, -1) at the top left to (1, 1).
    std::optional<Hit> probe(const glm::dvec2& place);
    /// The point on the view axis that is as far ahead as the median of what is seen.
    std::optional<glm::dvec3> probe_surroundings();
    std::span<const render::Pixel> photograph();

private:
    void remake_renderer(const render::RendererOptions& options);
    void draw_for_probe();
    void follow_document(double elapsed_s);
    void follow_selection();
    render::FrameOptions frame_options() const;

    std::unique_ptr<Document> document_;
    render::GpuScene gpu_scene_;
    render::PlacedScene placed_;
    render::MaterialHandle highlight_;
    scene::InstanceRange highlighted_;
    uint64_t hidden_revision_ = 0;
    std::unique_ptr<render::Renderer> renderer_;
    /// Made by the first probe that needs it.
    std::unique_ptr<render::Renderer> prober_;
    StatsHistory history_;
};

}  // namespace cullis::app
