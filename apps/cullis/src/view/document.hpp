#pragma once

#include "scene_source.hpp"
#include "view/director.hpp"
#include "view/selection.hpp"

namespace cullis::app {

/// A scene and how it is being looked at: all of the viewer's state that needs no device.
struct Document {
    Document(const PlayOptions& play, scene::Scene loaded);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// Of the selection if there is one, or else of all that is not hidden.
    scene::WorldBox bounds_of_interest() const;
    /// Both leave out strays, which would dwarf the rest.
    scene::WorldBox shown_bounds() const;

    /// Its `shot`, `hide` and `only` are those that it was opened with. The director and the selection have today's.
    PlayOptions options;
    scene::Scene scene;
    PlacedCounts placed;
    Director director;
    Selection selection;
};

}  // namespace cullis::app
