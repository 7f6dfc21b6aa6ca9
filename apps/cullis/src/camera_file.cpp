#include "camera_file.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "cullis/cull/anchor.hpp"
#include "framing.hpp"
#include "input_error.hpp"
#include "json_input.hpp"
#include "options.hpp"

namespace cullis::app {
namespace {

constexpr int format_version = 1;
constexpr auto axes_names = std::to_array<std::string_view>({"opencv", "opengl"});
constexpr auto file_keys = std::to_array<std::string_view>({"version", "axes", "pixel_centre", "cameras"});
constexpr auto pinhole_keys = std::to_array<std::string_view>({"fx", "fy", "cx", "cy"});
constexpr auto camera_keys =
    std::to_array<std::string_view>({"name", "frame", "size", "world_from_camera", "camera_from_world", "fx", "fy",
                                     "cx", "cy", "ortho_height", "near", "far"});

// Wider than any real camera needs, and narrow enough for a projection to fit in floats.
constexpr double least_focal_px = 1e-3;
constexpr double most_px = 1e9;
constexpr double least_length = 1e-20;
constexpr double most_length = 1e20;

/// Turns a rotation with the file's axes into one with view space's, or back.
glm::dmat3 with_axes_swapped(const glm::dmat3& rotation, CameraAxes axes) {
    return axes == CameraAxes::opengl ? rotation : glm::dmat3(rotation[0], -rotation[1], -rotation[2]);
}

scene::PixelGrid grid_of(render::Size size, double pixel_centre) {
    return {{size.width, size.height}, pixel_centre};
}

CameraAxes read_axes(const Json& file) {
    const auto* name = std::ranges::find(axes_names, file.contains("axes") ? file["axes"] : Json(),
                                         [](std::string_view text) { return Json(text); });
    if (name == axes_names.end()) {
        refuse(R"("axes" must be "opencv" (y down, looking along +z, as in COLMAP too) or "opengl" )"
               "(y up, looking along -z, as in Blender and NeRF too)");
    }
    return static_cast<CameraAxes>(name - axes_names.begin());
}

double read_pixel_centre(const Json& file) {
    const Json centre = file.value("pixel_centre", Json());
    if (centre != 0 && centre != 0.5) {
        refuse(R"("pixel_centre" must say where the top left pixel's centre is: 0 as in OpenCV, or 0.5 as in COLMAP)");
    }
    return centre.get<double>();
}

/// Without its last row, which is checked if it is there.
glm::dmat4x3 read_matrix(const Json& rows) {
    const auto is_row = [](const Json& row) {
        return row.is_array() && row.size() == 4 && std::ranges::all_of(row, &Json::is_number);
    };
    if (!rows.is_array() || rows.size() < 3 || rows.size() > 4 || !std::ranges::all_of(rows, is_row)) {
        refuse("the pose must be a list of 4 rows, or of the first 3, each a list of 4 numbers");
    }
    glm::dmat4 matrix(1);
    for (int row = 0; std::cmp_less(row, rows.size()); ++row) {
        for (int column = 0; column < 4; ++column) matrix[column][row] = rows[row][column].get<double>();
    }
    // Inverting a matrix in floats leaves a little noise there.
    const auto is_last_row = [](const glm::dvec4& row) { return glm::distance(row, glm::dvec4(0, 0, 0, 1)) < 1e-5; };
    if (!is_last_row(glm::transpose(matrix)[3])) {
        refuse("the pose's last row is not 0, 0, 0, 1{}",
               is_last_row(matrix[3]) ? "; its last column is, so it may be transposed" : "");
    }
    return {matrix};
}

scene::Camera read_pose(const Json& json, CameraAxes axes) {
    const bool is_inverse = json.contains("camera_from_world");
    if (is_inverse == json.contains("world_from_camera")) {
        refuse(R"(it needs one pose: "world_from_camera" or "camera_from_world")");
    }
    const glm::dmat4x3 matrix = read_matrix(json[is_inverse ? "camera_from_world" : "world_from_camera"]);
    glm::dmat3 rotation = scene::nearest_rotation(glm::dmat3(matrix));
    glm::dvec3 eye = matrix[3];
    if (is_inverse) {
        rotation = scene::nearest_rotation(glm::transpose(rotation));  // so that reading it back changes nothing
        eye = -(rotation * eye);
    }
    if (!cull::anchored({eye.x, eye.y, eye.z})) refuse("it is past the limit of {:g} units", cull::max_coordinate);
    return {.eye = eye, .world_from_view = with_axes_swapped(rotation, axes)};
}

render::Size read_size(const Json& json, std::optional<render::Size> asked) {
    if (!json.contains("size")) {
        if (!asked) refuse(R"(it has no "size", and there is no --size)");
        return *asked;
    }
    const Json& sides = json["size"];
    if (!sides.is_array() || sides.size() != 2 || !is_count(sides[0], UINT32_MAX) || !is_count(sides[1], UINT32_MAX)) {
        refuse(R"("size" must be [width, height], in whole pixels)");
    }
    const render::Size size{sides[0].get<uint32_t>(), sides[1].get<uint32_t>()};
    if (asked && size != *asked) {
        refuse("its size is {}x{}, and --size is {}x{}", size.width, size.height, asked->width, asked->height);
    }
    return size;
}

uint32_t read_frame(const Json& json) {
    const Json frame = json.value("frame", Json(0));
    if (!is_count(frame, max_frames - 1)) refuse(R"("frame" must be a whole number from 0 to {})", max_frames - 1);
    return frame.get<uint32_t>();
}

void read_projection(const Json& json, double pixel_centre, ListedCamera& listed) {
    const bool is_pinhole = std::ranges::any_of(pinhole_keys, [&](std::string_view key) { return json.contains(key); });
    if (is_pinhole == json.contains("ortho_height")) {
        refuse(R"(it needs one lens: "fx", "fy", "cx" and "cy", or "ortho_height")");
    }
    if (!is_pinhole) {
        listed.camera.lens = {.kind = scene::Lens::Kind::orthographic,
                              .height = number_member(json, "ortho_height", least_length, most_length)};
        return;
    }
    if (json.contains("far")) refuse(R"("far" is for orthographic cameras; a perspective one has no far plane)");
    listed.pinhole = {.fx = number_member(json, "fx", least_focal_px, most_px),
                      .fy = number_member(json, "fy", least_focal_px, most_px),
                      .cx = number_member(json, "cx", -most_px, most_px),
                      .cy = number_member(json, "cy", -most_px, most_px)};
    listed.camera.lens = scene::lens_of(listed.pinhole, grid_of(listed.size, pixel_centre));
}

void read_range(const Json& json, std::optional<double> asked_near, ListedCamera& listed) {
    scene::Lens& lens = listed.camera.lens;
    listed.has_near = asked_near || json.contains("near");
    listed.has_far = json.contains("far");
    // What is not stated stands as far out as it can for now, so that the rest can be checked.
    lens.near = asked_near.value_or(json.contains("near") ? number_member(json, "near", 0, most_length) : least_length);
    lens.far = listed.has_far ? number_member(json, "far", least_length, most_length) : 2 * most_length;
    lens.validate();
}

/// Empty unless it has one that is text.
std::string name_of(const Json& json) {
    return json.contains("name") && json["name"].is_string() ? json["name"].get<std::string>() : "";
}

ListedCamera read_camera(const Json& json, const CameraFile& file, const CameraOptions& options) {
    if (!json.is_object()) refuse("it must be an object");
    refuse_other_keys(json, camera_keys);
    if (json.contains("name") && !json["name"].is_string()) refuse(R"("name" must be text)");
    ListedCamera listed{.name = name_of(json),
                        .frame = read_frame(json),
                        .size = read_size(json, options.size),
                        .camera = read_pose(json, file.axes),
                        .pinhole = {}};
    render::validate_image(listed.size, options.samples);
    read_projection(json, file.pixel_centre, listed);
    read_range(json, options.near, listed);
    return listed;
}

CameraFile read_cameras(const Json& json, const CameraOptions& options) {
    refuse_other_keys(json, file_keys);
    CameraFile file{.axes = read_axes(json), .pixel_centre = read_pixel_centre(json), .cameras = {}};
    const Json& cameras = member(json, "cameras");
    if (!cameras.is_array() || cameras.empty()) refuse(R"("cameras" must be a list of at least one camera)");
    for (const Json& camera : cameras) {
        const std::string label = camera_label(file.cameras.size(), name_of(camera));
        file.cameras.push_back(within(label, [&] { return read_camera(camera, file, options); }));
    }
    return file;
}

Json pose_rows(const scene::Camera& camera, CameraAxes axes) {
    glm::dmat4 matrix(with_axes_swapped(camera.world_from_view, axes));
    matrix[3] = {camera.eye, 1};
    matrix += 0.0;  // turns -0 into 0
    Json rows;
    for (int row = 0; row < 4; ++row) rows.push_back({matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]});
    return rows;
}

Json describe(const ListedCamera& listed, CameraAxes axes) {
    const scene::Lens& lens = listed.camera.lens;
    const auto& [fx, fy, cx, cy] = listed.pinhole;
    Json json;
    if (!listed.name.empty()) json["name"] = listed.name;
    json["frame"] = listed.frame;
    json["size"] = {listed.size.width, listed.size.height};
    json["world_from_camera"] = pose_rows(listed.camera, axes);
    json.update(lens.kind == scene::Lens::Kind::perspective
                    ? Json{{"fx", fx}, {"fy", fy}, {"cx", cx}, {"cy", cy}, {"near", lens.near}}
                    : Json{{"ortho_height", lens.height}, {"near", lens.near}, {"far", lens.far}});
    return json;
}

}  // namespace

CameraFile CameraFile::read(const std::string& path, const CameraOptions& options) {
    return within(path, [&] { return read_cameras(read_versioned_json(path, format_version), options); });
}

void CameraFile::fit_to_scene(const scene::WorldBox& bounds) {
    for (size_t index = 0; index < cameras.size(); ++index) {
        ListedCamera& listed = cameras[index];
        scene::Lens& lens = listed.camera.lens;
        if (!std::exchange(listed.has_near, true)) lens.near = fitting_near(bounds);
        if (!std::exchange(listed.has_far, true)) lens.far = fitting_far(listed.camera, bounds);
        within(camera_label(index, listed.name), [&] { lens.validate(); });
    }
}

void CameraFile::add(const scene::Camera& camera, render::Size size, uint32_t frame) {
    cameras.push_back({.name = {},
                       .frame = frame,
                       .size = size,
                       .camera = camera,
                       .pinhole = scene::pinhole_of(camera.lens, grid_of(size, pixel_centre))});
}

void CameraFile::write(OutputFile& file) const {
    // A camera a line, which keeps a thousand of them readable.
    file.write(std::format(R"({{"version": {}, "axes": "{}", "pixel_centre": {}, "cameras": [)", format_version,
                           axes_names[std::to_underlying(axes)], pixel_centre));
    const char* separator = "\n";
    for (const ListedCamera& listed : cameras) {
        file.write(std::exchange(separator, ",\n") + to_text(describe(listed, axes)));
    }
    file.write("\n]}\n");
}

std::string camera_label(size_t index, std::string_view name) {
    return name.empty() ? std::format("camera {}", index) : std::format("camera {} '{}'", index, printable(name));
}

}  // namespace cullis::app
