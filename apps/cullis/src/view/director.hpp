#pragma once

#include "shot.hpp"
#include "view/navigator.hpp"

namespace cullis::app {

/// The viewer's time and cameras. All that it shows can be said as options, so that `capture` can show the same.
class Director {
public:
    /// Starts paused, at what `capture` would show first. The scene must outlive it.
    Director(const scene::Scene& scene, const ShotOptions& options, double aspect);

    const scene::Pose& pose() const { return shot_.pose(); }
    glm::dvec3 up() const { return shot_.up(); }
    /// Of the scene at time 0.
    const scene::WorldBox& bounds() const { return bounds_; }
    ShotOptions describe() const;

    const scene::Animation* animation() const { return shot_.animation(); }
    /// It may move any instance.
    void choose_animation(std::optional<uint32_t> index);
    uint32_t frame() const { return static_cast<uint32_t>(frame_); }
    uint32_t last_frame() const { return shot_.frames().end - 1; }
    void go_to(uint32_t frame) { frame_ = frame; }
    bool is_playing() const { return is_playing_; }
    void toggle_playing() { is_playing_ = !is_playing_ && animation(); }
    /// Lets time pass, if it is playing, and poses the scene. Returns the instances that this moved.
    std::span<const uint32_t> advance(double elapsed_s);

    scene::Camera camera() const { return navigator_ ? navigator_->camera() : shot_.camera(); }
    /// The scene's camera that the view follows, until `steer` is called.
    std::optional<uint32_t> ridden_camera() const { return navigator_ ? std::nullopt : shot_.scene_camera(); }
    void ride(uint32_t scene_camera);
    /// Takes the camera over, from where it is.
    Navigator& steer();

    std::optional<scene::Camera> frozen_camera() const { return shot_.frozen_camera(); }
    /// Leaves culling with the camera as it is. One of the scene's goes on along its path.
    void toggle_frozen();

private:
    /// Keeps the frame, and whatever is being steered.
    void reshoot(const ShotOptions& options);

    const scene::Scene& scene_;
    double aspect_;
    ShotOptions options_;
    Shot shot_;
    scene::WorldBox bounds_;
    scene::WorldBox bulk_;
    std::optional<Navigator> navigator_;
    double frame_ = 0;
    uint32_t posed_frame_ = 0;
    bool is_playing_ = false;
};

}  // namespace cullis::app
