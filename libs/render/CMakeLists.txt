cullis_library(render 23
  src/compare.cpp
  src/culling.cpp
  src/gpu_arrays.cpp
  src/gpu_scene.cpp
  src/handle_pool.cpp
  src/mesh_pool.cpp
  src/place_scene.cpp
  src/rasteriser.cpp
  src/renderer.cpp
  src/scene_data.cpp
  src/stats_recorder.cpp
  src/viewpoint.cpp)
target_link_libraries(cullis_render PUBLIC cullis::cull cullis::gpu cullis::scene)

cullis_embed_shaders(render
  shaders/clear.comp
  shaders/export_samples.comp
  shaders/raster_meshlets.comp
  shaders/raster_queues.comp
  shaders/scatter.comp
  shaders/shade.comp)

cullis_test(render
  SOURCES
    test/clipping_test.cpp
    test/coverage_test.cpp
    test/gpu_scene_test.cpp
    test/phases_test.cpp
    test/render_test.cpp
    test/renderer_test.cpp
    test/shading_test.cpp
  LIBRARIES cullis::render cullis_testing)
