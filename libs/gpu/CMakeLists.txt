find_path(VMA_INCLUDE_DIR vk_mem_alloc.h PATH_SUFFIXES vma REQUIRED)

cullis_library(gpu 23
  src/acceleration_structure.cpp
  src/buffer.cpp
  src/bundled_drivers.cpp
  src/capabilities.cpp
  src/choose_device.cpp
  src/commands.cpp
  src/descriptor_set.cpp
  src/device.cpp
  src/exact_fma.cpp
  src/image.cpp
  src/instance.cpp
  src/pass.cpp
  src/pipeline.cpp
  src/range_allocator.cpp
  src/ray_support.cpp
  src/readback_ring.cpp
  src/result.cpp
  src/staging.cpp
  src/swapchain.cpp
  src/timer.cpp
  src/vma.cpp)
target_include_directories(cullis_gpu SYSTEM PRIVATE "${VMA_INCLUDE_DIR}")
target_link_libraries(cullis_gpu PUBLIC cullis::core Vulkan::Vulkan PRIVATE ${CMAKE_DL_LIBS})

cullis_test(gpu
  SOURCES test/capabilities_test.cpp test/choose_device_test.cpp test/exact_fma_test.cpp test/transfer_test.cpp
  LIBRARIES cullis_testing)
