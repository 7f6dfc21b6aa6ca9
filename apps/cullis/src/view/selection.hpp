#pragma once

#include <string>
#include <vector>

#include "cullis/scene/elements.hpp"
#include "options.hpp"

namespace cullis::app {

/// Which element of a scene is selected, and which instances are hidden.
class Selection {
public:
    /// Starts with what `--hide` and `--only` leave out. The scene must outlive it.
    Selection(const scene::Scene& scene, const PlayOptions& options);

    /// The selected node, or `scene::none`.
    uint32_t node() const { return node_; }
    scene::InstanceRange instances() const { return instances_; }
    /// The names from the root down to the node, or nothing if none is selected.
    const std::string& path() const { return path_; }

    /// Selects the instance's nearest named ancestor, or else its own node.
    void pick(uint32_t instance);
    /// Goes up to the next named ancestor, or else to the parent.
    void widen();
    void clear() { select(scene::none); }

    /// These two do nothing with no selection, and clear it otherwise.
    void hide();
    void isolate();
    void show_all();

    const std::vector<bool>& hidden() const { return hidden_; }
    size_t hidden_count() const { return hidden_count_; }
    /// Changes whenever `hidden` may have.
    uint64_t hidden_revision() const { return hidden_revision_; }

    /// Sets `hide` and `only` to match what is hidden. Empties them and gives false if names cannot say it.
    bool describe(PlayOptions& options) const;

private:
    void select(uint32_t node);
    void note_hidden();

    const scene::Scene& scene_;
    uint32_t node_ = scene::none;
    scene::InstanceRange instances_;
    std::string path_;
    std::vector<bool> hidden_;
    size_t hidden_count_ = 0;
    uint64_t hidden_revision_ = 0;
    std::vector<std::string> hide_;
    std::vector<std::string> only_;
};

}  // namespace cullis::app
