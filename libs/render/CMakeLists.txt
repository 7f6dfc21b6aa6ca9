find_package(TBB REQUIRED)

cullis_library(render 23
  src/compare.cpp
  src/compositor.cpp
  src/compute_rasteriser.cpp
  src/culling.cpp
  src/deformer.cpp
  src/frame_recorder.cpp
  src/gpu_arrays.cpp
  src/gpu_scene.cpp
  src/handle_pool.cpp
  src/hardware_rasteriser.cpp
  src/inspector.cpp
  src/materials.cpp
  src/mesh_pool.cpp
  src/placed_scene.cpp
  src/renderer.cpp
  src/scene_data.cpp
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
  shaders/scatter.comp)

cullis_test(render
  SOURCES
    test/blend_test.cpp
    test/clipping_test.cpp
    test/coverage_test.cpp
    test/deform_test.cpp
    test/gpu_scene_test.cpp
    test/inspect_test.cpp
    test/mask_test.cpp
    test/overflow_test.cpp
    test/phases_test.cpp
    test/render_test.cpp
    test/renderer_test.cpp
    test/section_test.cpp
    test/shading_test.cpp
    test/texture_test.cpp
  LIBRARIES cullis::render cullis_testing)
