find_package(TBB REQUIRED)

cullis_library(render 23
  src/casters.cpp
  src/compare.cpp
  src/compositor.cpp
  src/compute_rasteriser.cpp
  src/culling.cpp
  src/deformer.cpp
  src/frame_recorder.cpp
  src/froxels.cpp
  src/gpu_arrays.cpp
  src/gpu_scene.cpp
  src/handle_pool.cpp
  src/hardware_rasteriser.cpp
  src/image_copies.cpp
  src/inspector.cpp
  src/light_pool.cpp
  src/materials.cpp
  src/mesh_pool.cpp
  src/placed_scene.cpp
  src/renderer.cpp
  src/scene_data.cpp
  src/shadow_mask.cpp
  src/shadow_structures.cpp
  src/sky.cpp
  src/stats_recorder.cpp
  src/viewpoint.cpp)
target_link_libraries(cullis_render PUBLIC cullis::cull cullis::gpu cullis::scene PRIVATE TBB::tbb)

cullis_embed_shaders(render
  shaders/blend/composite.comp
  shaders/blend/composite.comp+HARDWARE
  shaders/blend/composite.comp+HARDWARE+MULTISAMPLED
  shaders/blend/mark_strips.comp
  shaders/compute/clear.comp
  shaders/compute/export_visibility.comp
  shaders/compute/raster_meshlets.comp
  shaders/compute/raster_queues.comp
  shaders/compute/shade.comp
  shaders/deform/bound_meshes.comp
  shaders/deform/deform_meshlets.comp
  shaders/hardware/depth.frag+MASKED
  shaders/hardware/export_targets.comp
  shaders/hardware/export_targets.comp+MULTISAMPLED
  shaders/hardware/lit.frag
  shaders/hardware/lit.frag+MASKED
  shaders/hardware/number.frag
  shaders/hardware/number.frag+MASKED
  shaders/hardware/resolve.comp
  shaders/hardware/resolve.comp+MULTISAMPLED
  shaders/hardware/vertex.vert
  shaders/hardware/vertex.vert+FRAGMENTS
  shaders/hardware/vertex.vert+FRAGMENTS+LAVAPIPE
  shaders/hardware/vertex.vert+LAVAPIPE
  shaders/inspect/draw_culled_boxes.comp
  shaders/inspect/draw_frustum.comp
  shaders/inspect/draw_section.comp
  shaders/inspect/mark_drawn.comp
  shaders/inspect/tint.comp
  shaders/lights/list_lights.comp
  shaders/lights/place_lights.comp
  shaders/scatter.comp
  shaders/shadows/aim_rays.comp
  shaders/shadows/aim_rays.comp+EXPORTED
  shaders/shadows/cut_out.rahit
  shaders/shadows/escape.rmiss
  shaders/shadows/fit_ceiling.comp
  shaders/shadows/place_casters.comp
  shaders/shadows/raise_ceiling.comp
  shaders/shadows/trace_rays.rgen
  shaders/shadows/write_indices.comp)

if(NOT CULLIS_BUILD_TESTS)
  return()
endif()

cullis_library(render_fixture 23 test/render_test.cpp)
target_link_libraries(cullis_render_fixture PUBLIC cullis::render cullis_testing)

cullis_test(traps TOGETHER
  SOURCES
    test/traps/bounds_test.cpp
    test/traps/capacity_test.cpp
    test/traps/history_test.cpp
    test/traps/pyramid_test.cpp
    test/traps/trap.cpp
    test/traps/triangles_test.cpp
  LIBRARIES cullis_render_fixture)

# A device that other tests have used may have spare memory, which would hide a leak.
cullis_test(render TOGETHER BUT "*memory*"
  SOURCES
    test/blend_test.cpp
    test/clipping_test.cpp
    test/coverage_test.cpp
    test/deform_test.cpp
    test/gpu_scene_test.cpp
    test/inspect_test.cpp
    test/lights_test.cpp
    test/mask_test.cpp
    test/overflow_test.cpp
    test/phases_test.cpp
    test/renderer_test.cpp
    test/section_test.cpp
    test/shading_test.cpp
    test/shadows_test.cpp
    test/texture_test.cpp
  LIBRARIES cullis_render_fixture)
