#include "cullis/render/compare.hpp"

#include <algorithm>
#include <cstring>
#include <format>
#include <functional>
#include <numeric>

#include "cullis/error.hpp"

namespace cullis::render {
namespace {

template <typename Value>
std::string describe(std::string_view name, Size size, std::span<const Value> first, std::span<const Value> second) {
    if (std::memcmp(first.data(), second.data(), first.size_bytes()) == 0) return {};
    const size_t count =
        std::inner_product(first.begin(), first.end(), second.begin(), size_t{0}, std::plus{}, std::not_equal_to{});
    const auto index = static_cast<size_t>(std::ranges::mismatch(first, second).in1 - first.begin());
    const size_t pixel = index / (first.size() / size.pixels());
    return std::format("{} differs in {} of {} values, first at pixel ({}, {}): {} against {}", name, count,
                       first.size(), pixel % size.width, pixel / size.width, first[index], second[index]);
}

}  // namespace

std::string describe_differences(Renderer& first, Renderer& second) {
    const Size size = first.size();
    if (size != second.size() || first.samples() != second.samples()) {
        throw Error(Error::Kind::contract, "frames of different sizes or sample counts cannot be compared");
    }
    std::string text;
    for (const std::string& part : {describe("colour", size, first.read_colour(), second.read_colour()),
                                    describe("depth", size, first.read_depth(), second.read_depth()),
                                    describe("id", size, first.read_ids(), second.read_ids())}) {
        text += text.empty() || part.empty() ? part : "; " + part;
    }
    return text;
}

}  // namespace cullis::render
