#pragma once

#include <atomic>
#include <cstddef>

#include "gltf/json.hpp"

namespace cullis::scene::gltf {

/// Counts what a file's compressed streams claim to decode to. Any number of threads may use it at once.
class ExpansionBudget {
public:
    /// Refuses, in the name of `stream`, a claim that is out of all proportion or takes the file past the limit.
    void claim(const Json& stream, size_t stored_bytes, size_t expanded_bytes);

private:
    std::atomic<size_t> total_ = 0;
};

}  // namespace cullis::scene::gltf
