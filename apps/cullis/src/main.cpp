#include <cstdio>
#include <new>
#include <utility>

#include "command_line.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "cullis/error.hpp"
#include "cullis/gpu/bundled_drivers.hpp"
#include "vulkan_setup.hpp"

namespace cullis::app {
namespace {

ExitStatus run_program(int argc, const char* const* argv) {
    try {
        const std::optional<Command> command = parse_command_line(argc, argv);
        if (!command) return ExitStatus::done;
        gpu::add_bundled_drivers();
        const ExitStatus status = std::visit([](const auto& options) { return run(options); }, *command);
        if (std::fflush(stdout) != 0) throw Error(Error::Kind::input, "cannot write to standard output");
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
