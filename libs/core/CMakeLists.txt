add_library(cullis_core INTERFACE)
add_library(cullis::core ALIAS cullis_core)
target_include_directories(cullis_core INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(cullis_core INTERFACE cxx_std_23)
