#pragma once

#include <optional>
#include <span>

#include "cullis/scene/pose.hpp"
#include "options.hpp"

namespace cullis::app {

/// What a command does when no option says.
enum class Habit {
    still,  ///< Frame 0, and a framing camera stays where it is.
    tour,   ///< The whole path, over which a framing camera goes once round the scene.
};

/// The options of camera and time, resolved against a scene: which frames there are, and what each one sees.
class Shot {
public:
    /// Throws an input error if the options name what the scene lacks, or make no camera.
    Shot(const scene::Scene& scene, const ShotOptions& options, double aspect, Habit habit);

    FrameRange frames() const { return frames_; }
    const scene::Pose& pose() const { return pose_; }
    glm::dvec3 up() const { return options_.up.value_or(glm::dvec3(0, 1, 0)); }

    /// Null if none plays.
    const scene::Animation* animation() const { return animation_; }
    /// Which of the scene's cameras it looks through, if any.
    std::optional<uint32_t> scene_camera() const { return scene_camera_; }
    bool orbits() const { return !scene_camera_ && !options_.eye && orbit_rad_per_frame_ != 0; }

    /// Goes to a frame, and returns the instances that this moved.
    std::span<const uint32_t> seek(uint32_t frame);
    const scene::Camera& camera() const { return camera_; }
    /// The camera to cull for, if the options name one.
    std::optional<scene::Camera> frozen_camera() const;

private:
    scene::Camera camera_at(uint32_t frame) const;
    scene::Lens own_lens() const;
    scene::Camera look(const Sightline& sightline, const scene::Lens& lens) const;
    scene::Lens with_options(scene::Lens lens) const;

    ShotOptions options_;
    double aspect_;
    const scene::Animation* animation_;
    scene::Pose pose_;
    std::optional<uint32_t> scene_camera_;
    std::optional<uint32_t> frozen_scene_camera_;
    /// Of the scene at time 0. They take a pass over every instance, so they stay empty unless the camera needs them.
    scene::WorldBox bounds_;
    /// The part of them that gives the camera its eye or its target, if the options do not.
    scene::WorldBox framed_;
    double orbit_rad_per_frame_ = 0;
    FrameRange frames_;
    scene::Camera camera_;
};

}  // namespace cullis::app
