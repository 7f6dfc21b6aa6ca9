#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <format>

#include "input_error.hpp"
#include "syntax.hpp"

namespace cullis::app {
namespace {

template <typename Value>
CLI::Option* add(CLI::App& command, const std::string& name, auto& target, const Syntax<Value>& syntax,
                 const std::string& help) {
    const auto store = [&target, name, syntax](const std::string& text) {
        const std::optional<Value> value = syntax.parse(text);
        if (!value) refuse("{} takes {}, not '{}'", name, syntax.expected, text);
        target = Value(*value);
    };
    return command.add_option_function<std::string>(name, store, help)->type_name(syntax.placeholder);
}

CLI::Option* add_text(CLI::App& command, const std::string& name, auto& target, const char* placeholder,
                      const std::string& help) {
    const auto store = [&target, name](const std::string& text) {
        if (text.empty()) refuse("{} is empty", name);
        target = text;
    };
    return command.add_option_function<std::string>(name, store, help)->type_name(placeholder);
}

void add_names(CLI::App& command, const std::string& name, std::vector<std::string>& names, const std::string& help) {
    command.add_option(name, names, help)
        ->type_name("NAME")
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

constexpr const char* scene_help = "A .gltf or .glb file, or a built-in scene such as town";
constexpr const char* crowd_help = "10,000 birds over town or town-night [off]";
constexpr const char* file_scene_help = "One of the file's scenes [its default]";

void add_shot_options(CLI::App& command, ShotOptions& shot) {
    command.option_defaults()->group("CAMERA AND TIME");
    add(command, "--frames", shot.frames, frames_syntax, "Frame N, or A up to but not B; frame N is at N/60 s");
    add_text(command, "--animation", shot.animation, "NAME|INDEX|none", "The animation to play [the first]");
    CLI::Option* camera = add_text(command, "--camera", shot.camera, "NAME|INDEX",
                                   "One of the scene's cameras [the first, else one that frames the scene]");
    add(command, "--eye", shot.eye, vector_syntax, "Where the camera is")->excludes(camera);
    add(command, "--target", shot.target, vector_syntax, "What it looks at [the scene's centre]")->excludes(camera);
    add(command, "--up", shot.up, direction_syntax, "Where the sky is [0,1,0]");
    CLI::Option* fov = add(command, "--fov", shot.fov_deg, angle_syntax, "The vertical field of view [45]");
    add(command, "--near", shot.near, length_syntax, "The distance to the near plane [fits the scene]");
    add(command, "--ortho", shot.ortho_height, length_syntax, "An orthographic view of this height")->excludes(fov);
}

void add_play_options(CLI::App& command, PlayOptions& play) {
    add_text(command, "SCENE", play.scene, "", scene_help)
        ->required()
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    add_text(command, "--scene", play.file_scene, "NAME|INDEX", file_scene_help);
    command.option_defaults()->group("DRAWING");
    add(command, "--size", play.renderer.size, size_syntax, "The image's size in pixels [1280x720]");
    add(command, "--samples", play.renderer.samples, samples_syntax, "Samples a pixel [4]");
    add(command, "--culling", play.renderer.switches.culling, culling_syntax, "off, frustum, instances or full [full]");
    add(command, "--raster", play.renderer.switches.raster, raster_syntax,
        "The rasteriser [compute, if the device has 64-bit atomics]");
    add(command, "--blended", play.renderer.switches.blended, blended_syntax,
        "With solid, glass and other blended surfaces are in depth and ids [layered]");
    add(command, "--exposure", play.frame.exposure_stops, stops_syntax, "Each stop doubles the light [0]");
    add(command, "--shadows", play.device.shadows, switch_syntax,
        "The sun's shadows, by rays [off; on in view on a GPU]")
        ->each([&play](const std::string& text) { play.renderer.switches.shadows = text == "on"; });
    add(command, "--froxel-lights", play.renderer.switches.froxel_lights, switch_syntax, "Cull the lights [on]");
    add(command, "--crowd", play.crowd, switch_syntax, crowd_help);
    add(command, "--crowd-form", play.renderer.switches.crowd_form, crowd_form_syntax,
        "What casts the birds' shadows [instances]");
    add_text(command, "--device", play.device.device, "gpu|NAME|INDEX|UUID",
             "The device to draw with [the largest GPU, a discrete one first, else the CPU]");
    command.add_flag("--validate", play.device.validate, "Run Vulkan's validation layer, and fail on any message");

    command.option_defaults()->group("WHAT IS LEFT OUT");
    add(command, "--section", play.frame.section, section_syntax,
        "Cut away one side of a plane: y=1.2 or 'y>1.2' what is above it, and 'y<1.2' what is below");
    add_names(command, "--hide", play.hide, "Leave out the nodes of this name, with all below them; * is any text");
    add_names(command, "--only", play.only, "Leave out all else");
    add_shot_options(command, play.shot);
}

/// These change the picture with what was culled, so `check` has none.
void add_show_options(CLI::App& command, PlayOptions& play) {
    command.option_defaults()->group("SEEING THE CULLING");
    add(command, "--show", play.frame.show, show_syntax, std::format("{} [lit]", show_syntax.expected));
    add(command, "--level", play.frame.pyramid_level, level_syntax, "The level that --show pyramid shows [2]");
    add(command, "--freeze", play.shot.freeze, freeze_syntax, "Cull for this camera, and look at what it kept");
}

template <typename Options>
CLI::App& add_command(CLI::App& program, const char* name, const char* help, const char* example, Options& options,
                      std::optional<Command>& chosen) {
    CLI::App& command = *program.add_subcommand(name, help);
    command.footer(std::format("Example: cullis {} {}", name, example));
    command.callback([&] { chosen = options; });
    return command;
}

}  // namespace

std::optional<Command> parse_command_line(int argc, const char* const* argv) {
    CLI::App program("Draws glTF scenes of millions of instances, with culling that never changes the image.",
                     "cullis");
    program.set_version_flag("--version", "cullis " CULLIS_VERSION);
    program.require_subcommand(0, 1);
    program.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    std::optional<Command> chosen;

    CaptureOptions capture_options;
    CLI::App& capture = add_command(program, "capture", "Write frames as colour, depth and instance ids",
                                    "town --frames 0:60 -o town-{}.png", capture_options, chosen);
    add_text(capture, "-o,--output", capture_options.colour_path, "FILE", "Colour, as PNG; {} is the frame's number");
    add_text(capture, "--depth", capture_options.depth_path, "FILE", "Distance along the view axis, as float32 .npy");
    add_text(capture, "--ids", capture_options.ids_path, "FILE", "Instance ids, as uint32 .npy");
    capture.add_flag("--per-sample", capture_options.per_sample, "Depth and ids of every sample, not of pixel centres");
    CLI::Option* cameras = add_text(capture, "--cameras", capture_options.cameras_path, "FILE",
                                    "Many cameras, from JSON; {} counts them, and {name} is each one's name");
    add_text(capture, "--save-cameras", capture_options.saved_cameras_path, "FILE",
             "Write the cameras used, as --cameras reads them [with --cameras, beside the images]");
    capture.add_flag("--timings", capture_options.timings, "Print images a second, and the time of each stage");
    add_play_options(capture, capture_options.play);
    add_show_options(capture, capture_options.play);
    for (const char* name : {"--frames", "--camera", "--eye", "--target", "--fov", "--ortho"}) cameras->excludes(name);
    capture.get_option("--size")->each([&](const std::string&) { capture_options.has_size = true; });

    BenchOptions bench_options;
    CLI::App& bench = add_command(program, "bench", "Play the frames, and print time per pass, counts and memory",
                                  "town --size 2560x1440 --samples 1", bench_options, chosen);
    add_text(bench, "--json", bench_options.json_path, "FILE", "Write the figures as JSON too");
    add(bench, "--history", bench_options.history, history_syntax,
        "Time every frame as a first one, or as one after a turn of 180 degrees [kept]");
    CLI::Option* baseline =
        add_text(bench, "--baseline", bench_options.baseline_path, "FILE", "Print the change from an earlier --json");
    add(bench, "--max-slowdown", bench_options.max_slowdown_percent, percent_syntax,
        "Exit with 1 if the median frame is slower than the baseline's by more than this")
        ->needs(baseline);
    add_play_options(bench, bench_options.play);

    CheckOptions check_options;
    CLI::App& check = add_command(program, "check", "Play the frames with culling on and off, and compare every sample",
                                  "model.glb --size 640x360", check_options, chosen);
    add_play_options(check, check_options.play);

    ViewOptions view_options{.arguments = argv};
    CLI::App& view = add_command(program, "view", "Open a window, to look around a scene and see the culling at work",
                                 "town --show phase", view_options, chosen);
    add_play_options(view, view_options.play);
    add_show_options(view, view_options.play);
    view.get_option("SCENE")->required(false);

    InfoOptions info_options;
    CLI::App& info = add_command(program, "info", "Describe the devices, or a scene and what each id names",
                                 "model.glb --json model.json", info_options, chosen);
    CLI::Option* const described = add_text(info, "SCENE", info_options.scene, "", scene_help);
    add_text(info, "--scene", info_options.file_scene, "NAME|INDEX", file_scene_help)->needs(described);
    add(info, "--crowd", info_options.crowd, switch_syntax, crowd_help)->needs(described);
    add_text(info, "--json", info_options.json_path, "FILE", "Write it as JSON too, with every instance");
    info.add_flag("--all", info_options.all_instances, "Print every instance, not only the first 20")->needs(described);

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
        program.exit(help_or_version);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        std::string_view message = error.what();
        if (constexpr std::string_view own_name = "cullis: "; message.starts_with(own_name))
            message.remove_prefix(own_name.size());
        refuse("{} (see --help)", message);
    }
    if (!chosen) refuse("name a command: capture, bench, check, view or info (see --help)");
    return chosen;
}

}  // namespace cullis::app
