find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)

cullis_library(scene 23
  src/animation.cpp
  src/camera.cpp
  src/cook.cpp
  src/meshlets.cpp
  src/parallel.cpp
  src/pose.cpp
  src/transform.cpp
)
target_link_libraries(cullis_scene
  PUBLIC cullis::core glm::glm-header-only
  PRIVATE meshoptimizer::meshoptimizer simdjson::simdjson TBB::tbb)
