#include <new>
#include <utility>

#include "command_line.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "cullis/error.hpp"
#include "cullis/gpu/bundled_drivers.hpp"
#include "stop_signals.hpp"
#include "vulkan_setup.hpp"

namespace cullis::app {
namespace {

ExitStatus run_program(int argc, const char* const* argv) {
    try {
        hold_standard_streams();
        gpu::add_bundled_drivers();
        handle_stop_signals();
        const std::optional<Command> command = parse_command_line(argc, argv);
        const ExitStatus status =
            command ? std::visit([](const auto& options) { return run(options); }, *command) : ExitStatus::done;
        flush_output();
        return validation_failed() ? ExitStatus::device_failure : status;
    } catch (const Error& error) {
        say(error.what());
        return error.kind() == Error::Kind::device ? ExitStatus::device_failure : ExitStatus::bad_input;
    } catch (const std::bad_alloc&) {
        say("out of memory");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return ExitStatus::bad_input;
}

}  // namespace
}  // namespace cullis::app

int main(int argc, char** argv) {
    return std::to_underlying(cullis::app::run_program(argc, argv));
}
