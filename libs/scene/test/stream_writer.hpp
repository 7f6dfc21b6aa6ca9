#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cullis::scene {

/// Triangles for Draco's encoder. Each attribute's id in the stream is its place here.
struct DracoStream {
    struct Attribute {
        size_t components = 3;
        std::vector<float> values;
        bool as_bytes = false;
    };

    std::vector<Attribute> attributes{{.values = {0, 0, 0, 1, 0, 0, 2, 1, 0}}};  ///< The first is the position.
    std::vector<uint32_t> indices{0, 1, 2};
    bool keep_order = false;  ///< Of vertices, as exporters do for morph targets.
    int position_bits = 0;    ///< 0 is lossless.
    int speed = 5;            ///< From 0 to 10. It picks the kinds of prediction.
    bool is_entropy_coded = true;

    std::string bytes() const;
};

/// A flat square of `side` by `side` quads.
DracoStream draco_grid(uint32_t side);

// meshopt's three modes.
std::string meshopt_attributes(std::string_view elements, size_t stride, int version = 0);
std::string meshopt_triangles(const std::vector<uint32_t>& indices);
std::string meshopt_indices(const std::vector<uint32_t>& indices);

/// A stream of attributes that the named filter turns back into `values`, of which each element has four.
std::string meshopt_filtered(std::string_view filter, size_t stride, const std::vector<float>& values);

}  // namespace cullis::scene
