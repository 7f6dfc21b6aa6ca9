#include "gltf/animations.hpp"

#include <algorithm>
#include <iterator>

#include "gltf/limits.hpp"
#include "gltf/refuse.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// How many morph targets one Channel drives.
constexpr size_t channel_width = glm::vec4::length();

/// One of the file's channels, whose keys are still in the buffers.
struct FileChannel {
    size_t animation = 0;
    Channel channel;          ///< With no keys yet.
    size_t target_count = 0;  ///< For weights, of which each value has so many.
    const Accessor* times = nullptr;
    const Accessor* values = nullptr;

    size_t value_count() const {
        return times->count * (channel.interpolation == Channel::Interpolation::cubic ? 3 : 1);
    }

    /// How many Channels it becomes.
    size_t part_count() const { return std::max<size_t>(1, (target_count + channel_width - 1) / channel_width); }
};

/// Nothing for what extensions animate.
std::optional<Channel::Property> read_property(const Json& target) {
    const std::string_view path = target.at("path").string();
    if (path == "translation") return Channel::Property::translation;
    if (path == "rotation") return Channel::Property::rotation;
    if (path == "scale") return Channel::Property::scale;
    if (path == "weights") return Channel::Property::weight;
    return {};
}

Channel::Interpolation read_interpolation(const Json& sampler) {
    const std::string_view name = sampler.string_or("interpolation", "LINEAR");
    if (name == "STEP") return Channel::Interpolation::step;
    if (name == "LINEAR") return Channel::Interpolation::linear;
    if (name == "CUBICSPLINE") return Channel::Interpolation::cubic;
    sampler.refuse(quote(name) + " is not an interpolation");
}

/// A channel with no accessors yet, if the target is a transform or the morph weights of one of the scene's nodes.
std::optional<FileChannel> read_target(const Json& target, const Collection& nodes,
                                       std::span<const uint32_t> node_from_file, std::span<const Morph> morphs) {
    const std::optional<Channel::Property> property = read_property(target);
    const std::optional<Json> file_node = target.find("node");
    const uint32_t node = file_node ? node_from_file[file_node->index_into(nodes)] : none;
    if (!property || node == none) return {};
    FileChannel result{.channel = {.node = node, .property = *property}};
    if (property == Channel::Property::weight) {
        const auto morph = std::ranges::lower_bound(morphs, node, {}, &Morph::node);
        if (morph == morphs.end() || morph->node != node) return {};
        result.target_count = morph->weights.size();
    }
    return result;
}

Json sampler_at(const Json& index, std::span<const Json> samplers) {
    if (index.natural() >= samplers.size()) index.refuse("there is no sampler " + std::to_string(index.natural()));
    return samplers[index.natural()];
}

Shape shape_of(Channel::Property property) {
    if (property == Channel::Property::weight) return Shape::scalar;
    return property == Channel::Property::rotation ? Shape::vec4 : Shape::vec3;
}

void read_sampler(const Json& sampler, const Accessors& accessors, FileChannel& source) {
    source.channel.interpolation = read_interpolation(sampler);
    source.times = &accessors.at(sampler.at("input"), Shape::scalar);
    source.values = &accessors.at(sampler.at("output"), shape_of(source.channel.property));
    if (source.times->count == 0) sampler.refuse("has no keys");
    const size_t needed = source.value_count() * std::max<size_t>(1, source.target_count);
    if (source.values->count != needed) {
        sampler.refuse("needs " + std::to_string(needed) + " values for its keys, but has " +
                       std::to_string(source.values->count));
    }
}

void refuse_too_many(std::span<const FileChannel> sources, const Collection& items) {
    size_t values = 0;
    size_t channels = 0;
    for (const FileChannel& source : sources) {
        values += source.value_count() * source.part_count();
        channels += source.part_count();
        if (values > max_animation_values)
            items.refuse(source.animation, past_limit(max_animation_values, "animated values"));
        if (channels > max_channels) items.refuse(source.animation, past_limit(max_channels, "channels"));
    }
}

std::vector<float> decode_times(const Accessor& accessor) {
    const Elements times(accessor);
    std::vector<float> times_s(accessor.count);
    for (size_t i = 0; i < times_s.size(); ++i) {
        times_s[i] = times.finite(i).x;
        if (i > 0 && times_s[i] < times_s[i - 1])
            accessor.refuse("key " + std::to_string(i) + " is earlier than the one before it");
    }
    return times_s;
}

std::vector<Channel> decode(const FileChannel& source) {
    Channel blank = source.channel;
    blank.times_s = decode_times(*source.times);
    blank.values.resize(source.value_count(), glm::vec4(0));
    std::vector<Channel> parts(source.part_count(), blank);
    const Elements values(*source.values);
    if (source.target_count == 0) {
        for (size_t i = 0; i < source.values->count; ++i) parts.front().values[i] = values.finite(i);
        return parts;
    }
    for (size_t i = 0; i < parts.size(); ++i) parts[i].first_target = static_cast<uint32_t>(i * channel_width);
    for (size_t i = 0; i < source.values->count; ++i) {
        const size_t target = i % source.target_count;
        glm::vec4& weights = parts[target / channel_width].values[i / source.target_count];
        weights[static_cast<glm::length_t>(target % channel_width)] = values.finite(i).x;
    }
    return parts;
}

}  // namespace

std::vector<Animation> read_animations(const Document& document, const Accessors& accessors,
                                       std::span<const uint32_t> node_from_file, std::span<const Morph> morphs) {
    const Collection items = document.collection("animations");
    const Collection nodes = document.collection("nodes");
    std::vector<Animation> animations(items.size());
    std::vector<FileChannel> sources;
    for (size_t i = 0; i < items.size(); ++i) {
        const Json json = items.parse(i);
        animations[i].name = json.string_or("name", "");
        const std::vector<Json> samplers = json.items_of("samplers");
        for (const Json& item : json.items_of("channels")) {
            std::optional<FileChannel> source = read_target(item.at("target"), nodes, node_from_file, morphs);
            if (!source) continue;
            source->animation = i;
            read_sampler(sampler_at(item.at("sampler"), samplers), accessors, *source);
            sources.push_back(*std::move(source));
        }
    }
    refuse_too_many(sources, items);

    std::vector<std::vector<Channel>> parts(sources.size());
    parallel_for(sources.size(), [&](size_t i) { parts[i] = decode(sources[i]); });
    for (size_t i = 0; i < sources.size(); ++i)
        std::ranges::move(parts[i], std::back_inserter(animations[sources[i].animation].channels));
    return animations;
}

}  // namespace cullis::scene::gltf
