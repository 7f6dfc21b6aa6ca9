#include "gltf/draco.hpp"

#include <draco/compression/entropy/symbol_decoding.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <cstring>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace cullis::scene::gltf {
namespace {

/// Told how many bytes the decoder is about to take on the stream's word, and throws if that is too many.
using Claim = std::function<void(size_t bytes)>;

[[noreturn]] void refuse_damage(const Json& extension, std::string_view cause) {
    extension.refuse("the compressed data is damaged (" + std::string(cause) + ')');
}

/// A predicted attribute is a byte each for its prediction and its transform, its corrections, and then what the
/// prediction itself needs. `ahead` is at the corrections. False if they are damaged.
bool skip_corrections(draco::DecoderBuffer& ahead, size_t count, int components) {
    uint8_t is_compressed = 0;
    if (!ahead.Decode(&is_compressed) || count > UINT32_MAX) return false;
    if (is_compressed != 0) {
        std::vector<uint32_t> corrections(count);
        return draco::DecodeSymbols(static_cast<uint32_t>(count), components, &ahead, corrections.data());
    }
    uint8_t size = 0;
    if (!ahead.Decode(&size)) return false;
    ahead.Advance(static_cast<int64_t>(count * size));
    return true;
}

/// Predicted UVs have at most one orientation each. Draco decodes as many as the stream states, past the end of its
/// data, which for 2^31 takes seconds and 256 MiB. Other attributes pass.
bool orientations_fit(draco::DecoderBuffer ahead, size_t value_count, int components) {
    if (ahead.data_head()[-2] != draco::MESH_PREDICTION_TEX_COORDS_PORTABLE) return true;
    uint32_t orientations = 0;
    return skip_corrections(ahead, value_count * components, components) && ahead.Decode(&orientations) &&
           orientations <= value_count;
}

/// Draco takes memory for whatever counts a stream states. This decoder reports or checks each before that.
template <typename Decoder>
class Guarded final : public Decoder {
public:
    Guarded(const Json& extension, const draco::DecoderBuffer& buffer, Claim claim)
        : extension_(&extension), buffer_(&buffer), claim_(std::move(claim)) {}

    /// Draco asks this as it sets up an attribute's prediction, just before it reads the corrections.
    const draco::MeshAttributeIndicesEncodingData* GetAttributeEncodingData(int attribute) const override {
        const draco::MeshAttributeIndicesEncodingData* data = Decoder::GetAttributeEncodingData(attribute);
        if (data && !orientations_fit(*buffer_, data->num_values, this->mesh()->attribute(attribute)->num_components()))
            refuse_damage(*extension_, "Failed to decode predicted UVs");
        return data;
    }

protected:
    bool DecodeConnectivity() override {
        draco::DecoderBuffer ahead = *this->buffer();
        uint32_t triangles = 0;
        uint32_t vertices = 0;
        uint8_t corner_tables = 0;  // One for each attribute that may have seams.
        if constexpr (std::is_same_v<Decoder, draco::MeshSequentialDecoder>) {
            if (!draco::DecodeVarint(&triangles, &ahead) || !draco::DecodeVarint(&vertices, &ahead)) return false;
        } else {
            if (!draco::DecodeVarint(&vertices, &ahead) || !draco::DecodeVarint(&triangles, &ahead)) return false;
            if (!ahead.Decode(&corner_tables)) return false;
        }
        claim_(sizeof(uint32_t) * (size_t{3} * triangles * (1 + corner_tables) + vertices));
        return Decoder::DecodeConnectivity();
    }

    bool DecodeAllAttributes() override {
        const draco::Mesh& decoded = *this->mesh();
        size_t vertex_size = 0;
        for (int32_t i = 0; i < decoded.num_attributes(); ++i) vertex_size += decoded.attribute(i)->byte_stride();
        claim_(vertex_size * decoded.num_points());
        return Decoder::DecodeAllAttributes();
    }

private:
    const Json* extension_;
    const draco::DecoderBuffer* buffer_;
    Claim claim_;
};

void decode(const Json& extension, std::string_view stored, const Claim& claim, draco::Mesh& mesh) {
    const auto check = [&](const draco::Status& status) {
        std::string_view cause = status.error_msg_string();
        if (cause.ends_with('.')) cause.remove_suffix(1);
        if (!status.ok()) refuse_damage(extension, cause);
    };
    draco::DecoderBuffer buffer;
    buffer.Init(stored.data(), stored.size());
    draco::DecoderBuffer ahead = buffer;
    draco::DracoHeader header{};
    check(draco::PointCloudDecoder::DecodeHeader(&ahead, &header));
    // It is the one version that glTF allows. Those before it put their counts elsewhere.
    if (header.version_major != 2 || header.version_minor != 2) {
        extension.refuse("the stream's version is " + std::to_string(header.version_major) + '.' +
                         std::to_string(header.version_minor) + ", not 2.2");
    }
    const draco::DecoderOptions options;
    if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        check(Guarded<draco::MeshSequentialDecoder>(extension, buffer, claim).Decode(options, &buffer, &mesh));
    } else {
        check(Guarded<draco::MeshEdgebreakerDecoder>(extension, buffer, claim).Decode(options, &buffer, &mesh));
    }
}

ComponentType component_type_of(const draco::PointAttribute& attribute, const Json& id) {
    switch (attribute.data_type()) {
        case draco::DT_INT8:
            return ComponentType::int8;
        case draco::DT_UINT8:
            return ComponentType::uint8;
        case draco::DT_INT16:
            return ComponentType::int16;
        case draco::DT_UINT16:
            return ComponentType::uint16;
        case draco::DT_UINT32:
            return ComponentType::uint32;
        case draco::DT_FLOAT32:
            return ComponentType::float32;
        default:
            id.refuse("the stream gives it a component type that glTF lacks");
    }
}

/// A copy of `layout` that owns packed elements, each of which `fill` is given the number and the address of.
template <typename Fill>
std::shared_ptr<const Accessor> owning(const Accessor& layout, Fill fill) {
    struct Owner {
        UnsetBytes bytes;
        BufferView view;
        Accessor accessor;
    };
    const size_t size = layout.element_size();
    const auto owner = std::make_shared<Owner>(unset_bytes(layout.count * size), BufferView(), layout);
    owner->view.stored = {owner->bytes.get(), layout.count * size};
    if (layout.count > 0) owner->accessor.start.view = &owner->view;
    owner->accessor.stride = size;
    for (uint32_t i = 0; i < layout.count; ++i) fill(i, &owner->bytes[i * size]);
    return {owner, &owner->accessor};
}

}  // namespace

DracoMesh::DracoMesh(const Json& extension, const Buffers& buffers, ExpansionBudget& budget)
    : extension_(extension), mesh_(std::make_unique<draco::Mesh>()) {
    const BufferView& view = buffers.view(extension.at("bufferView"));
    decode(extension, view.bytes(), [&](size_t bytes) { budget.claim(extension, view.stored.size(), bytes); }, *mesh_);
}

DracoMesh::~DracoMesh() = default;

std::shared_ptr<const Accessor> DracoMesh::indices() const {
    const Accessor layout{.count = size_t{3} * mesh_->num_faces(), .component_type = ComponentType::uint32};
    return owning(layout, [&](uint32_t corner, char* element) {
        const uint32_t index = mesh_->face(draco::FaceIndex(corner / 3))[corner % 3].value();
        if (index >= mesh_->num_points()) extension_.refuse("index " + std::to_string(index) + " is out of range");
        std::memcpy(element, &index, sizeof index);
    });
}

std::shared_ptr<const Accessor> DracoMesh::attribute(std::string_view name, const Accessor& declared) const {
    const std::optional<Json> id = extension_.at("attributes").find(name);
    if (!id) return nullptr;
    const draco::PointAttribute* attribute =
        id->natural() <= UINT32_MAX ? mesh_->GetAttributeByUniqueId(static_cast<uint32_t>(id->natural())) : nullptr;
    if (!attribute) id->refuse("the stream has no attribute " + std::to_string(id->natural()));
    if (attribute->num_components() != declared.component_count()) {
        id->refuse("has " + std::to_string(attribute->num_components()) + " components, but its accessor has " +
                   std::to_string(declared.component_count()));
    }
    const bool declared_real = declared.component_type == ComponentType::float32;
    const Accessor layout{.number = declared.number,
                          .count = mesh_->num_points(),
                          .shape = declared.shape,
                          .component_type = component_type_of(*attribute, *id),
                          .normalised = declared_real ? attribute->normalized() : declared.normalised};
    const size_t size = layout.element_size();
    return owning(layout, [&](uint32_t vertex, char* element) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(vertex));
        if (value.value() >= attribute->size()) id->refuse("vertex " + std::to_string(vertex) + " has no value");
        std::memcpy(element, attribute->GetAddress(value), size);
    });
}

}  // namespace cullis::scene::gltf
