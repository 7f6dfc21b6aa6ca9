#include "pose/morph_weights.hpp"

#include <algorithm>

#include "cullis/error.hpp"
#include "parallel.hpp"

namespace cullis::scene {

MorphWeights::MorphWeights(std::span<const Morph> morphs, std::span<const Channel> channels) : morphs_(morphs) {
    if (!std::ranges::is_sorted(morphs, {}, &Morph::node))
        throw Error(Error::Kind::contract, "morphs are not in the order of their nodes");
    states_.reserve(morphs.size());
    for (const Morph& morph : morphs) states_.push_back({.weights = morph.weights});
    for (const Channel& channel : channels) {
        const uint32_t morph = channel.property == Channel::Property::weight ? find(channel.node) : none;
        if (morph == none || channel.first_target >= of(morph).size()) continue;
        if (!can_change(morph)) driven_.push_back(morph);
        states_[morph].playheads.push_back({&channel});
    }
}

uint32_t MorphWeights::find(uint32_t node) const {
    const auto morph = std::ranges::lower_bound(morphs_, node, {}, &Morph::node);
    return morph != morphs_.end() && morph->node == node ? static_cast<uint32_t>(morph - morphs_.begin()) : none;
}

void MorphWeights::State::seek(double time_s) {
    changed = false;
    for (Playhead& playhead : playheads) {
        const glm::vec4 values(playhead.sample(time_s));
        const std::span<float> driven = std::span(weights).subspan(playhead.channel->first_target);
        for (glm::length_t i = 0; i < glm::vec4::length() && i < std::ssize(driven); ++i) {
            if (driven[i] != values[i]) changed = true;
            driven[i] = values[i];
        }
    }
}

void MorphWeights::seek(double time_s) {
    constexpr size_t morphs_per_range = 256;  // Each waits for memory several times.
    const auto seek_range = [this, time_s](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) states_[driven_[i]].seek(time_s);
    };
    parallel_for_ranges(driven_.size(), seek_range, morphs_per_range);
}

}  // namespace cullis::scene
