#pragma once

#include "cullis/scene/scene.hpp"

namespace cullis::scene::town {

/// An old town a kilometre square, in open country: about 250,000 instances of 20 meshes, and a camera's flight of
/// 600 frames from the high street to above the roofs. Units are metres, and north is -z.
Scene make_town();

/// The same town under the moon, with 10,000 street and window lights.
Scene make_town_at_night();

}  // namespace cullis::scene::town
