find_package(CLI11 REQUIRED)
find_package(libdeflate REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

add_executable(cullis
  src/allocation_count.cpp
  src/baseline.cpp
  src/bench.cpp
  src/camera_file.cpp
  src/capture.cpp
  src/capture_names.cpp
  src/capture_pipeline.cpp
  src/capturer.cpp
  src/check.cpp
  src/command_line.cpp
  src/console.cpp
  src/image_files.cpp
  src/info.cpp
  src/json_input.cpp
  src/main.cpp
  src/output_file.cpp
  src/ownership.cpp
  src/playback.cpp
  src/scene_source.cpp
  src/shot.cpp
  src/stop_signals.cpp
  src/syntax.cpp
  src/vulkan_setup.cpp)
target_link_libraries(cullis PRIVATE cullis::render CLI11::CLI11 nlohmann_json::nlohmann_json libdeflate::libdeflate_shared TBB::tbb)
target_compile_definitions(cullis PRIVATE CULLIS_VERSION="${PROJECT_VERSION}")
cullis_warnings(cullis)
# Parsing runs once, and optimising CLI11 would be the slowest step of the build.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
