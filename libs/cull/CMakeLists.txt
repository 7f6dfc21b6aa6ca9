cullis_library(cull 20
  src/culler.cpp
  src/error.cpp
  src/pipelines.cpp
  src/recorder.cpp
  src/requirements.cpp
  src/view.cpp)
target_link_libraries(cullis_cull PUBLIC Vulkan::Headers)
target_compile_definitions(cullis_cull PRIVATE VK_NO_PROTOTYPES) # every call goes through the host's loader

cullis_embed_shaders(cull
  shaders/depth_pyramid.comp
  shaders/find_owners.comp
  shaders/list_meshlets.comp
  shaders/number_meshlets.comp
  shaders/test_instances.comp)

cullis_test(cull
  SOURCES test/bins_test.cpp test/errors_test.cpp test/frustum_test.cpp test/host.cpp test/occlusion_test.cpp
  LIBRARIES cullis::cull cullis::scene cullis_testing)
