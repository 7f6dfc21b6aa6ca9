#include <algorithm>
#include <cctype>
#include <format>
#include <tuple>

#include "cullis/error.hpp"
#include "cullis/gpu/physical_device.hpp"

namespace cullis::gpu {
namespace {

bool matches(const PhysicalDevice& device, size_t index, std::string_view wanted) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (wanted.empty()) return true;
    if (wanted == "gpu") return device.kind != PhysicalDevice::Kind::cpu;
    // A short number is an index; a longer one, such as 4090, is part of a name.
    if (wanted.size() <= 2 && std::ranges::all_of(wanted, [](unsigned char c) { return std::isdigit(c); })) {
        return wanted == std::to_string(index);
    }
    return std::ranges::equal(device.uuid, wanted, {}, lower, lower) ||
           std::ranges::contains_subrange(device.name + " " + device.driver, wanted, {}, lower, lower);
}

[[noreturn]] void refuse(std::span<const PhysicalDevice> devices, std::string_view wanted) {
    std::vector<std::string> causes;
    std::vector<std::string> names;
    for (size_t i = 0; i < devices.size(); ++i) {
        names.push_back(devices[i].name);
        if (matches(devices[i], i, wanted))
            causes.push_back(devices[i].name + " lacks " + joined(devices[i].lacks.fatal()));
    }
    if (!causes.empty()) throw Error(Error::Kind::device, "no usable device: " + joined(causes, "; "));
    if (names.empty()) throw Error(Error::Kind::device, "no usable device: no Vulkan driver offers one");
    const std::string missing = wanted == "gpu" ? "a GPU" : std::format("a device that matches '{}'", wanted);
    throw Error(Error::Kind::device,
                std::format("no Vulkan driver offers {}; the devices are: {}", missing, joined(names)));
}

}  // namespace

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
    return text;
}

const PhysicalDevice& choose_device(std::span<const PhysicalDevice> devices, std::string_view wanted) {
    const auto promise = [](const PhysicalDevice& device) { return std::tuple(device.kind, device.memory_bytes); };
    const PhysicalDevice* best = nullptr;
    for (size_t i = 0; i < devices.size(); ++i) {
        const PhysicalDevice& device = devices[i];
        if (!device.lacks.fatal().empty() || !matches(device, i, wanted)) continue;
        if (!best || promise(device) > promise(*best)) best = &device;
    }
    if (!best) refuse(devices, wanted);
    return *best;
}

}  // namespace cullis::gpu
