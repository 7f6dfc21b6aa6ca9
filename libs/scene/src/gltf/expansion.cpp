#include "gltf/expansion.hpp"

#include <algorithm>

#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"

namespace cullis::scene::gltf {

void ExpansionBudget::claim(const Json& stream, size_t stored_bytes, size_t expanded_bytes) {
    if (expanded_bytes > std::max(free_expanded_bytes, max_expansion * stored_bytes)) {
        stream.refuse(std::to_string(stored_bytes) + " bytes claim to hold " + std::to_string(expanded_bytes) +
                      ", which is past the limit of " + std::to_string(max_expansion) + " times as many");
    }
    // Which stream is the one too many depends on timing, so none is named.
    if (total_.fetch_add(expanded_bytes) + expanded_bytes > max_expanded_bytes)
        refuse("bufferViews: compressed data expands past the limit of " + std::to_string(max_expanded_bytes) +
               " bytes");
}

}  // namespace cullis::scene::gltf
