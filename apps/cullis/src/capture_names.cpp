#include "capture_names.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <unordered_set>

#include "input_error.hpp"

namespace cullis::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view number_mark = "{}";
constexpr std::string_view name_mark = "{name}";

std::vector<std::string> patterns_of(const CaptureOptions& options) {
    std::vector patterns{options.colour_path, options.depth_path, options.ids_path};
    std::erase(patterns, "");
    return patterns;
}

size_t first_mark(std::string_view pattern) {
    return std::min(pattern.find(number_mark), pattern.find(name_mark));
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code ignored;
    return fs::equivalent(one, other, ignored);
}

/// A name with no extension, as a pipe or a device has, promises no other format.
void check_format(std::string_view option, const fs::path& path, std::string_view format,
                  std::string_view its_extension) {
    const std::string extension = path.extension();
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (!extension.empty() && !std::ranges::equal(extension, its_extension, {}, lower)) {
        refuse("{} writes {} ({}), not {}", option, format, its_extension, extension);
    }
}

/// A name from a file must not lead an output out of the folder that the command line chose.
void check_name(std::string_view name) {
    constexpr size_t longest = 200;  // a file's name has 255 bytes, and the pattern needs some
    if (name.empty()) refuse(R"({} needs it to have a "name")", name_mark);
    if (name.contains('/') || name.contains('\0') || name == "." || name == ".." || name.size() > longest) {
        refuse("{} needs a name that suits a file: at most {} bytes, with no / or NUL, and not . or ..", name_mark,
               longest);
    }
}

/// Checks outputs one by one, against the inputs and those before.
class OutputChecker {
public:
    explicit OutputChecker(const CaptureOptions& options) : options_(options) {}

    void check(const fs::path& path) {
        const fs::path whole = (here_ / path).lexically_normal();
        if (!files_.insert(whole).second) refuse("{} is named for two outputs", path.string());
        // Trying a file is slow for thousands, and the answer for new ones is the same throughout a folder.
        std::error_code ignored;
        if (!folders_.insert(whole.parent_path()).second && !fs::exists(path, ignored)) return;
        if (is_same_file(path, options_.cameras_path)) refuse("cannot write {}: --cameras reads it", path.string());
        check_output_path(path, options_.play.scene);
    }

private:
    const CaptureOptions& options_;
    fs::path here_ = fs::current_path();
    std::unordered_set<std::string> files_;
    std::unordered_set<std::string> folders_;
};

void check_frames(const std::string& pattern, FrameRange frames, OutputChecker& checker) {
    if (pattern.contains(name_mark)) refuse("{} has {}, which needs --cameras", pattern, name_mark);
    if (frames.count() > 1 && !pattern.contains(number_mark)) {
        refuse("{} needs {} in its name, for each frame's number", pattern, number_mark);
    }
    checker.check(fill_pattern(pattern, frames.first, ""));
}

void check_cameras(const std::string& pattern, std::span<const ListedCamera> cameras, OutputChecker& checker) {
    if (cameras.size() > 1 && first_mark(pattern) == std::string::npos) {
        refuse("{} needs {} or {} in its name, for each camera's number or name", pattern, number_mark, name_mark);
    }
    for (size_t index = 0; index < cameras.size(); ++index) {
        const std::string& name = cameras[index].name;
        within(camera_label(index, name), [&] {
            if (pattern.contains(name_mark)) check_name(name);
            checker.check(fill_pattern(pattern, index, name));
        });
    }
}

/// "out/{}.png" gives "out/cameras-used.json", and "out/a{}.png" and "out/a.png" give "out/a-cameras-used.json".
std::string beside(const std::string& pattern) {
    const size_t mark = first_mark(pattern);
    const std::string start =
        mark == std::string::npos ? fs::path(pattern).replace_extension().string() : pattern.substr(0, mark);
    const bool ends_in_word = !start.empty() && !std::string_view("/-_.").contains(start.back());
    return start + (ends_in_word ? "-" : "") + "cameras-used.json";
}

}  // namespace

std::string fill_pattern(std::string_view pattern, size_t number, std::string_view name) {
    std::string path;
    for (size_t at = first_mark(pattern); at != std::string::npos; at = first_mark(pattern)) {
        const bool is_number = pattern.substr(at).starts_with(number_mark);
        path.append(pattern.substr(0, at)).append(is_number ? std::to_string(number) : std::string(name));
        pattern.remove_prefix(at + (is_number ? number_mark : name_mark).size());
    }
    return path.append(pattern);
}

std::string saved_cameras_path(const CaptureOptions& options) {
    if (!options.saved_cameras_path.empty() || options.cameras_path.empty()) return options.saved_cameras_path;
    for (const std::string& pattern : patterns_of(options)) {
        if (is_written_directly(pattern)) continue;
        // When an earlier run's file is fed back, the cameras are beside the output already.
        return is_same_file(beside(pattern), options.cameras_path) ? "" : beside(pattern);
    }
    return "";
}

void check_outputs(const CaptureOptions& options, std::span<const ListedCamera> cameras) {
    const std::vector<std::string> patterns = patterns_of(options);
    if (patterns.empty()) refuse("name a file to write, with -o, --depth or --ids");
    OutputChecker checker(options);
    for (const std::string& pattern : patterns) {
        if (cameras.empty()) {
            check_frames(pattern, options.play.shot.frames.value_or(FrameRange{}), checker);
        } else {
            check_cameras(pattern, cameras, checker);
        }
    }
    if (const std::string path = saved_cameras_path(options); !path.empty()) checker.check(path);
    check_format("-o", options.colour_path, "PNG files", ".png");
    check_format("--depth", options.depth_path, "NumPy arrays", ".npy");
    check_format("--ids", options.ids_path, "NumPy arrays", ".npy");
}

}  // namespace cullis::app
