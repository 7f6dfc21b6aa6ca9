find_package(glm REQUIRED)

# Two hosts of the culler: one that is told its depth, and one that draws with the device's rasteriser.
cullis_library(cull_hosts 23 boxes.cpp drawing_host.cpp host.cpp)
target_link_libraries(cullis_cull_hosts PUBLIC cullis::cull cullis_testing glm::glm-header-only)
cullis_embed_shaders(cull_hosts
  shaders/box.vert+DRAWS
  shaders/box.vert+PACKED
  shaders/copy_depth.comp
  shaders/copy_depth.comp+MULTISAMPLED
  shaders/mark_seen.frag)

cullis_test(cull
  SOURCES bins_test.cpp conventions_test.cpp draws_test.cpp errors_test.cpp frustum_test.cpp full_level_test.cpp
          occlusion_test.cpp packed_test.cpp traps_test.cpp
  LIBRARIES cullis_cull_hosts)
