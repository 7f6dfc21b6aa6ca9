#pragma once

#include <span>
#include <vector>

#include "boxes.hpp"
#include "cullis/cull/or_throw.hpp"
#include "cullis/testing/gpu_test.hpp"

namespace cullis::cull {

CullerInfo info_for(const gpu::Device& device, Output output = Output::records, Level level = Level::instances,
                    std::span<const Bin> bins = one_bin);

/// A view in memory that the CPU can read, and that starts as rubbish.
struct OwnedView {
    OwnedView(gpu::Device& device, const Culler& culler, const ViewLimits& limits);

    /// For Output::packed_indices.
    void make_room(gpu::Device& device, uint32_t triangles);
    /// Whether the rubbish that follows the view's memory, and its indices, is as it was.
    bool guards_are_intact() const;

    template <typename Element>
    std::span<const Element> read(const Memory& part) const {
        return {reinterpret_cast<const Element*>(memory.bytes().data() + part.offset), part.size / sizeof(Element)};
    }

    gpu::Buffer memory;
    gpu::Buffer indices;
    View view;
};

/// What a phase listed, by bin.
struct Listed {
    PhaseResult result;
    std::vector<std::vector<Record>> records;
    std::vector<std::vector<Draw>> draws;
    std::vector<std::vector<uint32_t>> packed_indices;

    /// A bin's slots, once for each record or draw.
    std::vector<uint32_t> slots(uint32_t bin = 0) const;
};

struct Culled {
    std::array<Listed, 2> phases;
    uint32_t instances_overflowed;
};

/// A host that draws nothing: a test says what depth phase one left.
class Host {
public:
    Host(gpu::Device& device, Level level, const ViewLimits& limits, std::span<const Bin> bins = one_bin,
         Output output = Output::records);

    /// `depth` has each pixel's samples side by side. If there is none, nothing was drawn.
    Culled run(const Boxes& boxes, const Camera& camera, std::vector<float> depth = {});

    OwnedView& owned() { return view_; }

private:
    Listed read_phase(const PhaseResult& result) const;

    gpu::Device& device_;
    Output output_;
    size_t bin_count_;
    Culler culler_;
    OwnedView view_;
};

}  // namespace cullis::cull
