#include "stream_writer.hpp"

#include <draco/compression/encode.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace cullis::scene {
namespace {

using Type = draco::GeometryAttribute::Type;

void add_attribute(const DracoStream::Attribute& source, Type type, draco::Mesh& mesh) {
    auto attribute = std::make_unique<draco::PointAttribute>();
    attribute->Init(type, static_cast<int8_t>(source.components), source.as_bytes ? draco::DT_UINT8 : draco::DT_FLOAT32,
                    false, mesh.num_points());
    if (source.as_bytes) {
        std::vector<uint8_t> bytes(source.values.size());
        std::ranges::transform(source.values, bytes.begin(), [](float value) { return static_cast<uint8_t>(value); });
        attribute->buffer()->Write(0, bytes.data(), bytes.size());
    } else {
        attribute->buffer()->Write(0, source.values.data(), source.values.size() * sizeof(float));
    }
    mesh.AddAttribute(std::move(attribute));
}

/// `encode` fills a buffer of at most `bound` bytes, and returns how many it used.
template <typename Encode>
std::string encoded(size_t bound, Encode encode) {
    std::string stream(bound, '\0');
    stream.resize(encode(reinterpret_cast<unsigned char*>(stream.data())));
    return stream;
}

}  // namespace

std::string DracoStream::bytes() const {
    draco::Mesh mesh;
    mesh.set_num_points(static_cast<uint32_t>(attributes.front().values.size() / 3));
    for (const Attribute& attribute : attributes) {
        const Type other = attribute.components == 2 ? Type::TEX_COORD : Type::GENERIC;
        add_attribute(attribute, mesh.num_attributes() == 0 ? Type::POSITION : other, mesh);
    }
    using draco::PointIndex;
    for (size_t i = 0; i < indices.size(); i += 3)
        mesh.AddFace({PointIndex(indices[i]), PointIndex(indices[i + 1]), PointIndex(indices[i + 2])});

    draco::Encoder encoder;
    encoder.SetSpeedOptions(speed, speed);
    encoder.SetEncodingMethod(keep_order ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
    encoder.options().SetGlobalBool("use_built_in_attribute_compression", is_entropy_coded);
    if (position_bits > 0) {
        for (const Type type : {Type::POSITION, Type::TEX_COORD}) encoder.SetAttributeQuantization(type, position_bits);
    }
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(mesh, &buffer).ok()) throw std::logic_error("Draco cannot encode the mesh");
    return {buffer.data(), buffer.size()};
}

DracoStream draco_grid(uint32_t side) {
    DracoStream grid{.attributes = {{}}, .indices = {}, .position_bits = 14};
    for (uint32_t y = 0, corner = 0; y <= side; ++y) {
        for (uint32_t x = 0; x <= side; ++x, ++corner) {
            grid.attributes[0].values.append_range(std::array{static_cast<float>(x), static_cast<float>(y), 0.0F});
            const uint32_t above = corner + side + 1;
            if (x < side && y < side)
                grid.indices.append_range(std::array{corner, corner + 1, above, above, corner + 1, above + 1});
        }
    }
    return grid;
}

std::string meshopt_attributes(std::string_view elements, size_t stride, int version) {
    constexpr int level = 2;  // The library's default.
    const size_t count = elements.size() / stride;
    const size_t bound = meshopt_encodeVertexBufferBound(count, stride);
    return encoded(bound, [&](unsigned char* stream) {
        return meshopt_encodeVertexBufferLevel(stream, bound, elements.data(), count, stride, level, version);
    });
}

std::string meshopt_triangles(const std::vector<uint32_t>& indices) {
    const size_t bound = meshopt_encodeIndexBufferBound(indices.size(), std::ranges::max(indices) + 1);
    return encoded(bound, [&](unsigned char* stream) {
        return meshopt_encodeIndexBuffer(stream, bound, indices.data(), indices.size());
    });
}

std::string meshopt_indices(const std::vector<uint32_t>& indices) {
    const size_t bound = meshopt_encodeIndexSequenceBound(indices.size(), std::ranges::max(indices) + 1);
    return encoded(bound, [&](unsigned char* stream) {
        return meshopt_encodeIndexSequence(stream, bound, indices.data(), indices.size());
    });
}

std::string meshopt_filtered(std::string_view filter, size_t stride, const std::vector<float>& values) {
    const size_t count = values.size() / 4;
    const auto bits = static_cast<int>(2 * stride);  // All that a component has.
    std::string elements(count * stride, '\0');
    if (filter == "OCTAHEDRAL") meshopt_encodeFilterOct(elements.data(), count, stride, bits, values.data());
    if (filter == "QUATERNION") meshopt_encodeFilterQuat(elements.data(), count, stride, bits, values.data());
    if (filter == "COLOR") meshopt_encodeFilterColor(elements.data(), count, stride, bits, values.data());
    if (filter == "EXPONENTIAL")
        meshopt_encodeFilterExp(elements.data(), count, stride, 24, values.data(), meshopt_EncodeExpSeparate);
    return meshopt_attributes(elements, stride);
}

}  // namespace cullis::scene
