option(CULLIS_FUZZ "Link the fuzzer, which takes Clang and the flags that `./dev fuzz` gives" OFF)

add_executable(write_seeds write_seeds.cpp)
target_link_libraries(write_seeds PRIVATE scene_writers)
cullis_warnings(write_seeds)

set(sources gltf_fuzzer.cpp mutator.cpp)
if(CULLIS_FUZZ)
  add_executable(gltf_fuzzer ${sources})
  target_link_options(gltf_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(gltf_fuzzer OBJECT ${sources}) # so that it is still compiled and linted
endif()
target_link_libraries(gltf_fuzzer PRIVATE cullis::scene TBB::tbb)
cullis_warnings(gltf_fuzzer)
