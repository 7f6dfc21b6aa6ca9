// `view`, as the program cullis runs it. The window's libraries are linked into cullis-view alone, so that the other
// commands neither load nor need them.
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <format>

#include "commands.hpp"
#include "cullis/error.hpp"

namespace cullis::app {

ExitStatus run(const ViewOptions& options) {
    const auto viewer = std::filesystem::read_symlink("/proc/self/exe").replace_filename("cullis-view");
    execv(viewer.c_str(), const_cast<char* const*>(options.arguments));
    throw Error(Error::Kind::device, std::format("cannot run {}: {}", viewer.string(), std::strerror(errno)));
}

}  // namespace cullis::app
