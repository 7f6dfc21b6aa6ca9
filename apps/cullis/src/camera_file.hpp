// The file that `capture --cameras` reads and `--save-cameras` writes. docs/data-sets.md describes it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cullis/render/renderer.hpp"
#include "output_file.hpp"

namespace cullis::app {

enum class CameraAxes {
    opencv,  ///< x right, y down, looking along +z.
    opengl,  ///< x right, y up, looking along -z.
};

struct ListedCamera {
    std::string name;
    uint32_t frame = 0;
    render::Size size;
    scene::Camera camera;
    /// The numbers that a perspective lens was made from. Working them out again would change their last digits.
    scene::Pinhole pinhole;
    /// Whether the lens has these yet, from the file or from `CameraFile::fit_to_scene`.
    bool has_near = true;
    bool has_far = true;
};

/// What the command line says of every camera.
struct CameraOptions {
    /// For cameras that have none. Those that have one must agree.
    std::optional<render::Size> size;
    uint32_t samples = 1;
    /// This overrides their own.
    std::optional<double> near;
};

struct CameraFile {
    /// Throws an input error that names the file, the camera and the fault.
    static CameraFile read(const std::string& path, const CameraOptions& options);

    /// Gives the cameras that lack them near and far distances that suit a scene of these bounds.
    void fit_to_scene(const scene::WorldBox& bounds);
    void add(const scene::Camera& camera, render::Size size, uint32_t frame);
    /// With nothing left to defaults. Reading it gives the same cameras, to the bit.
    void write(OutputFile& file) const;

    CameraAxes axes = CameraAxes::opencv;
    double pixel_centre = 0;
    std::vector<ListedCamera> cameras;
};

/// A camera as messages name it.
std::string camera_label(size_t index, std::string_view name);

}  // namespace cullis::app
