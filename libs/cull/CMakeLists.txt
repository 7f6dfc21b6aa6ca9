cullis_library(cull 20
  src/camera.cpp
  src/culler.cpp
  src/depth_image.cpp
  src/error.cpp
  src/pipelines.cpp
  src/recorder.cpp
  src/requirements.cpp
  src/setup.cpp
  src/view.cpp
  src/view_layout.cpp)
target_link_libraries(cullis_cull PUBLIC Vulkan::Headers)
target_compile_definitions(cullis_cull PRIVATE VK_NO_PROTOTYPES) # every call goes through the host's loader
set_target_properties(cullis_cull PROPERTIES POSITION_INDEPENDENT_CODE ON) # an engine may be a shared library

cullis_embed_shaders(cull
  shaders/depth_pyramid.comp+BUFFER
  shaders/depth_pyramid.comp+IMAGE
  shaders/depth_pyramid.comp+MULTISAMPLED
  shaders/filter_triangles.comp
  shaders/find_owners.comp
  shaders/list_draws.comp
  shaders/list_records.comp
  shaders/number_meshlets.comp
  shaders/place_triangles.comp
  shaders/test_instances.comp
  shaders/write_indices.comp)

if(CULLIS_BUILD_TESTS)
  add_subdirectory(test)
endif()
