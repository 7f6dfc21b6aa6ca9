#include "cullis/gpu/bundled_drivers.hpp"

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "cullis/error.hpp"

namespace cullis::gpu {
namespace {

std::filesystem::path loader_path() {
    // The address that the linker gives a function may be that of a stub in the program.
    const PFN_vkVoidFunction in_loader = vkGetInstanceProcAddr(VK_NULL_HANDLE, "vkCreateInstance");
    Dl_info library{};
    if (dladdr(reinterpret_cast<const void*>(in_loader), &library) == 0) {
        throw Error(Error::Kind::device, "cannot find the Vulkan loader's file");
    }
    return std::filesystem::canonical(library.dli_fname);
}

void append_to_variable(const char* name, const std::filesystem::path& folder) {
    const char* old = std::getenv(name);
    setenv(name, (old ? std::string(old) + ":" + folder.string() : folder.string()).c_str(), 1);
}

}  // namespace

void add_bundled_drivers() {
    const auto data = loader_path().parent_path().parent_path() / "share/vulkan";
    append_to_variable("VK_ADD_DRIVER_FILES", data / "icd.d");
    append_to_variable("VK_ADD_LAYER_PATH", data / "explicit_layer.d");
}

}  // namespace cullis::gpu
