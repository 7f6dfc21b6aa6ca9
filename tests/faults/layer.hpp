// A Vulkan layer that makes calls fail, for programs that know nothing of it. It serves one device at a time.
//
// It counts sites and not calls, so that a loop of a thousand frames has no more places to fail than one of three. A
// site is a call stack, with the size for a buffer. A process is armed from its start by CULLIS_FAULT="KIND SPARED",
// and then writes the name of the call that failed first to the file that CULLIS_FAULT_LOG names.
#pragma once

#include <cstdint>
#include <string_view>

namespace cullis::faults {

enum class Kind {
    /// Making, binding or mapping a buffer, an image or memory finds no GPU memory.
    memory,
    /// The same, and also for making any other object or beginning a command buffer.
    object,
    /// Ending or submitting a command buffer finds none.
    submission,
    /// A submission, a wait or a poll finds the device lost.
    lost,
};

/// Lets `spared` new sites of a kind pass. From the next new one on, every call of that kind fails.
void arm(Kind kind, uint32_t spared = 0);
/// Lets calls pass again, and gives the name of the one that failed first, or nothing.
std::string_view disarm();
/// Makes every site new again.
void forget_sites();

}  // namespace cullis::faults
