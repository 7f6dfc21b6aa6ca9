#pragma once

#include "view/stage.hpp"

namespace cullis::app {

/// Turns the mouse, and the keys that are held down, into moves of the camera and into picks.
class Steering {
public:
    /// Acts on this frame's input, and gives whether the camera will go on moving without more of it.
    bool update(Stage& stage, double elapsed_s);

private:
    struct Drag {
        int button;
        bool pans;
        /// What was under the pointer when the button went down.
        std::optional<Hit> hit;
        glm::dvec2 start;
        glm::dvec2 last;
        /// Nothing until it has gone too far to be a click.
        std::optional<glm::dvec3> pivot;
    };
    /// Turns of the wheel at one place, which share one probe.
    struct Zoom {
        glm::dvec2 pointer;
        double last_turn_s;
    };

    void begin_drag(Stage& stage);
    static void continue_drag(Stage& stage, Drag& drag);
    void zoom(Stage& stage, double notches);
    bool fly(Stage& stage, double elapsed_s);

    std::optional<Drag> drag_;
    std::optional<Zoom> zoom_;
    std::optional<double> last_flown_s_;
    double speed_factor_ = 1;
};

}  // namespace cullis::app
