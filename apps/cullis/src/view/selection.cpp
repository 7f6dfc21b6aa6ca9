#include "view/selection.hpp"

#include <algorithm>
#include <format>

#include "scene_source.hpp"

namespace cullis::app {
namespace {

std::vector<bool> hidden_by(const scene::Scene& scene, const PlayOptions& options) {
    std::vector<bool> hidden = hidden_instances(scene, options);
    hidden.resize(scene.instances.size());
    return hidden;
}

std::string path_of(const scene::Scene& scene, uint32_t node) {
    if (node == scene::none) return {};
    std::vector<std::string> names{scene.nodes[node].name};
    if (names[0].empty()) names[0] = std::format("(node {})", node);
    while ((node = scene::nearest_named(scene, scene.nodes[node].parent)) != scene::none) {
        names.push_back(scene.nodes[node].name);
    }
    std::ranges::reverse(names);
    return gpu::joined(names, " / ");
}

}  // namespace

Selection::Selection(const scene::Scene& scene, const PlayOptions& options)
    : scene_(scene), hidden_(hidden_by(scene, options)), hide_(options.hide), only_(options.only) {
    note_hidden();
}

void Selection::pick(uint32_t instance) {
    const uint32_t own = scene_.instances.at(instance).node;
    const uint32_t named = scene::nearest_named(scene_, own);
    select(named == scene::none ? own : named);
}

void Selection::widen() {
    if (node_ == scene::none) return;
    const uint32_t parent = scene_.nodes[node_].parent;
    const uint32_t named = scene::nearest_named(scene_, parent);
    if (parent != scene::none) select(named == scene::none ? parent : named);
}

void Selection::hide() {
    if (node_ == scene::none) return;
    for (const uint32_t instance : instances_) hidden_[instance] = true;
    hide_.push_back(scene_.nodes[node_].name);
    note_hidden();
    clear();
}

void Selection::isolate() {
    if (node_ == scene::none) return;
    std::fill(hidden_.begin(), hidden_.begin() + *instances_.begin(), true);
    std::fill(hidden_.begin() + *instances_.end(), hidden_.end(), true);
    only_ = {scene_.nodes[node_].name};
    note_hidden();
    clear();
}

void Selection::show_all() {
    hidden_.assign(hidden_.size(), false);
    hide_.clear();
    only_.clear();
    note_hidden();
}

bool Selection::describe(PlayOptions& options) const {
    options.hide = hide_;
    options.only = only_;
    // Nodes may share a name, or have none.
    const bool has_names = !std::ranges::contains(hide_, "") && !std::ranges::contains(only_, "");
    if (has_names && hidden_by(scene_, options) == hidden_) return true;
    options.hide.clear();
    options.only.clear();
    return false;
}

void Selection::select(uint32_t node) {
    node_ = node;
    instances_ = node == scene::none ? scene::InstanceRange() : scene::instances_below(scene_, node);
    path_ = path_of(scene_, node);
}

void Selection::note_hidden() {
    hidden_count_ = std::ranges::count(hidden_, true);
    ++hidden_revision_;
}

}  // namespace cullis::app
