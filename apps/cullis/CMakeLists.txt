find_package(CLI11 REQUIRED)
find_package(libdeflate REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

# What both programs share.
add_library(cullis_commands STATIC
  src/allocation_count.cpp
  src/baseline.cpp
  src/bench.cpp
  src/bench_report.cpp
  src/camera_file.cpp
  src/capture.cpp
  src/capture_names.cpp
  src/capture_pipeline.cpp
  src/capturer.cpp
  src/check.cpp
  src/command_line.cpp
  src/console.cpp
  src/framing.cpp
  src/image_files.cpp
  src/info.cpp
  src/json_input.cpp
  src/output_file.cpp
  src/ownership.cpp
  src/playback.cpp
  src/printable.cpp
  src/scene_source.cpp
  src/shot.cpp
  src/stop_signals.cpp
  src/syntax.cpp
  src/vulkan_setup.cpp)
target_include_directories(cullis_commands PUBLIC src)
target_link_libraries(cullis_commands PUBLIC cullis::render
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json libdeflate::libdeflate_shared TBB::tbb)
target_compile_definitions(cullis_commands PRIVATE CULLIS_VERSION="${PROJECT_VERSION}")
cullis_warnings(cullis_commands)
# Parsing runs once, and optimising CLI11 would be the slowest step of the build.
set_source_files_properties(src/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(cullis src/main.cpp src/view/launcher.cpp)
target_link_libraries(cullis PRIVATE cullis_commands)
cullis_warnings(cullis)

# The part of the viewer that needs no window.
add_library(cullis_viewing STATIC
  src/view/director.cpp
  src/view/document.cpp
  src/view/loading.cpp
  src/view/navigator.cpp
  src/view/option_text.cpp
  src/view/selection.cpp
  src/view/stage.cpp)
target_link_libraries(cullis_viewing PUBLIC cullis_commands)
cullis_warnings(cullis_viewing)

find_package(glfw3 REQUIRED)
find_package(imgui REQUIRED)
add_executable(cullis-view
  src/main.cpp
  src/view/actions.cpp
  src/view/panel.cpp
  src/view/screen.cpp
  src/view/stats_view.cpp
  src/view/steering.cpp
  src/view/viewer.cpp
  src/view/window.cpp)
target_link_libraries(cullis-view PRIVATE cullis_viewing glfw imgui::imgui)
target_compile_definitions(cullis-view PRIVATE GLFW_INCLUDE_NONE)
cullis_warnings(cullis-view)
add_dependencies(cullis cullis-view)

cullis_test(view SOURCES test/document_test.cpp test/navigator_test.cpp LIBRARIES cullis_viewing)
