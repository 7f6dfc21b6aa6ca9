#include "gltf/animations.hpp"

#include "cullis/scene/scene.hpp"
#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// Where the keys of one animation's channel are.
struct Keys {
    size_t animation;
    size_t channel;
    const Accessor* times;
    const Accessor* values;
};

/// Nothing for morph weights and for what extensions animate.
std::optional<Channel::Property> read_property(const Json& target) {
    const std::string_view path = target.at("path").string();
    if (path == "translation") return Channel::Property::translation;
    if (path == "rotation") return Channel::Property::rotation;
    if (path == "scale") return Channel::Property::scale;
    return {};
}

Channel::Interpolation read_interpolation(const Json& sampler) {
    const std::string_view name = sampler.string_or("interpolation", "LINEAR");
    if (name == "STEP") return Channel::Interpolation::step;
    if (name == "LINEAR") return Channel::Interpolation::linear;
    if (name == "CUBICSPLINE") return Channel::Interpolation::cubic;
    sampler.refuse(quote(name) + " is not an interpolation");
}

/// A channel with no keys yet, if the target is a transform of one of the scene's nodes.
std::optional<Channel> read_target(const Json& target, const Collection& nodes,
                                   std::span<const uint32_t> node_from_file) {
    const std::optional<Channel::Property> property = read_property(target);
    const std::optional<Json> file_node = target.find("node");
    const uint32_t node = file_node ? node_from_file[file_node->index_into(nodes)] : none;
    if (!property || node == none) return {};
    return Channel{.node = node, .property = *property};
}

Json sampler_at(const Json& index, std::span<const Json> samplers) {
    if (index.natural() >= samplers.size()) index.refuse("there is no sampler " + std::to_string(index.natural()));
    return samplers[index.natural()];
}

void find_accessors(const Json& sampler, const Channel& channel, const Accessors& accessors, Keys& keys) {
    const bool turns = channel.property == Channel::Property::rotation;
    keys.times = &accessors.at(sampler.at("input"), Shape::scalar);
    keys.values = &accessors.at(sampler.at("output"), turns ? Shape::vec4 : Shape::vec3);
    if (keys.times->count == 0) sampler.refuse("has no keys");
    const size_t needed = keys.times->count * (channel.interpolation == Channel::Interpolation::cubic ? 3 : 1);
    if (keys.values->count != needed) {
        sampler.refuse("needs " + std::to_string(needed) + " values for its keys, but has " +
                       std::to_string(keys.values->count));
    }
}

void refuse_too_many(std::span<const Keys> all_keys, const Collection& items) {
    size_t total = 0;
    for (const Keys& keys : all_keys) {
        total += keys.values->count;
        if (total <= max_animation_values) continue;
        items.refuse(keys.animation,
                     "takes the scene past the limit of " + std::to_string(max_animation_values) + " animated values");
    }
}

void decode(const Keys& keys, Channel& channel) {
    const Elements times(*keys.times);
    channel.times_s.resize(keys.times->count);
    for (size_t i = 0; i < channel.times_s.size(); ++i) {
        channel.times_s[i] = times.finite(i).x;
        if (i > 0 && channel.times_s[i] < channel.times_s[i - 1])
            keys.times->refuse("key " + std::to_string(i) + " is earlier than the one before it");
    }
    const Elements values(*keys.values);
    channel.values.resize(keys.values->count);
    for (size_t i = 0; i < channel.values.size(); ++i) channel.values[i] = values.finite(i);
}

}  // namespace

std::vector<Animation> read_animations(const Document& document, const Accessors& accessors,
                                       std::span<const uint32_t> node_from_file) {
    const Collection items = document.collection("animations");
    const Collection nodes = document.collection("nodes");
    std::vector<Animation> animations(items.size());
    std::vector<Keys> all_keys;
    for (size_t i = 0; i < items.size(); ++i) {
        const Json json = items.parse(i);
        animations[i].name = json.string_or("name", "");
        const std::vector<Json> samplers = json.at("samplers").items();
        for (const Json& item : json.at("channels").items()) {
            std::optional<Channel> channel = read_target(item.at("target"), nodes, node_from_file);
            if (!channel) continue;
            const Json sampler = sampler_at(item.at("sampler"), samplers);
            channel->interpolation = read_interpolation(sampler);
            find_accessors(sampler, *channel, accessors, all_keys.emplace_back(i, animations[i].channels.size()));
            animations[i].channels.push_back(*std::move(channel));
        }
    }
    refuse_too_many(all_keys, items);
    parallel_for(all_keys.size(), [&](size_t i) {
        const Keys& keys = all_keys[i];
        decode(keys, animations[keys.animation].channels[keys.channel]);
    });
    return animations;
}

}  // namespace cullis::scene::gltf
