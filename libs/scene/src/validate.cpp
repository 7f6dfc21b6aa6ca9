#include "validate.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "cullis/error.hpp"
#include "deformation.hpp"
#include "finite.hpp"
#include "parallel.hpp"

namespace cullis::scene {
namespace {

/// Far above the rounding of weights that were divided by their sum in floats.
constexpr double weight_sum_tolerance = 1e-3;

[[noreturn]] void refuse(size_t primitive, const std::string& fault) {
    throw Error(Error::Kind::input, "primitive " + std::to_string(primitive) + ": " + fault);
}

bool runs_cover_items(const Deformation& deformation, size_t vertex_count) {
    if (deformation.empty()) return deformation.influences.empty() && deformation.displacements.empty();
    const std::vector<Deformation::Starts>& starts = deformation.starts;
    const auto covers = [&](uint32_t Deformation::Starts::* start, size_t item_count) {
        return starts.front().*start == 0 && starts.back().*start == item_count &&
               std::ranges::is_sorted(starts, {}, start);
    };
    return starts.size() == vertex_count + 1 &&
           covers(&Deformation::Starts::influence, deformation.influences.size()) &&
           covers(&Deformation::Starts::displacement, deformation.displacements.size());
}

void validate_run(std::span<const Influence> influences, size_t number) {
    double sum = 0;
    for (const Influence& influence : influences) {
        if (influence.joint == UINT32_MAX) refuse(number, "a joint is out of range");
        if (influence.weight < 0 || !std::isfinite(influence.weight))
            refuse(number, "a joint's weight is negative or not finite");
        sum += influence.weight;
    }
    if (!influences.empty() && std::abs(sum - 1) > weight_sum_tolerance)
        refuse(number, "a vertex's joint weights do not add up to 1");
}

void validate_run(std::span<const Displacement> displacements, size_t number) {
    for (const auto& [target, position, normal, tangent] : displacements) {
        if (target == UINT32_MAX) refuse(number, "a morph target is out of range");
        if (!is_finite(position) || !is_finite(normal) || !is_finite(tangent))
            refuse(number, "a morph target's displacement is not finite");
    }
}

void validate_deformation(const Deformation& deformation, size_t vertex_count, size_t number) {
    if (!runs_cover_items(deformation, vertex_count))
        refuse(number, "the deformation must be cut into one run for every vertex");
    if (deformation.empty()) return;
    parallel_for_ranges(vertex_count, [&](size_t begin, size_t end) {
        for (size_t vertex = begin; vertex < end; ++vertex) {
            validate_run(influences_of(deformation, vertex), number);
            validate_run(displacements_of(deformation, vertex), number);
        }
    });
}

}  // namespace

void validate(const Primitive& primitive, size_t number) {
    if (primitive.indices.size() % 3 != 0) refuse(number, "the number of indices is not a multiple of 3");
    if (primitive.indices.size() > UINT32_MAX) refuse(number, "there are more than 2^32 indices");
    if (!primitive.texturing.empty() && primitive.texturing.size() != primitive.vertices.size())
        refuse(number, "there must be texturing for every vertex or for none");
    parallel_for_ranges(primitive.indices.size(), [&](size_t begin, size_t end) {
        for (const uint32_t index : std::span(primitive.indices).subspan(begin, end - begin)) {
            if (index >= primitive.vertices.size())
                refuse(number, "index " + std::to_string(index) + " is out of range");
        }
    });
    parallel_for_ranges(primitive.vertices.size(), [&](size_t begin, size_t end) {
        for (const Vertex& vertex : std::span(primitive.vertices).subspan(begin, end - begin)) {
            if (!is_finite(vertex.position)) refuse(number, "a position is not finite");
        }
    });
    validate_deformation(primitive.deformation, primitive.vertices.size(), number);
}

}  // namespace cullis::scene
