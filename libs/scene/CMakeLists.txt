find_package(draco REQUIRED)
find_package(glm REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(PNG REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(WebP REQUIRED)

cullis_library(scene 23
  src/animation.cpp
  src/built_in.cpp
  src/camera.cpp
  src/cook.cpp
  src/elements.cpp
  src/gltf/accessors.cpp
  src/gltf/animations.cpp
  src/gltf/attributes.cpp
  src/gltf/buffers.cpp
  src/gltf/bytes.cpp
  src/gltf/cameras.cpp
  src/gltf/container.cpp
  src/gltf/deformation.cpp
  src/gltf/draco.cpp
  src/gltf/expansion.cpp
  src/gltf/forest.cpp
  src/gltf/images.cpp
  src/gltf/instances.cpp
  src/gltf/json.cpp
  src/gltf/lights.cpp
  src/gltf/materials.cpp
  src/gltf/meshes.cpp
  src/gltf/meshopt.cpp
  src/gltf/morphs.cpp
  src/gltf/nodes.cpp
  src/gltf/omissions.cpp
  src/gltf/primitives.cpp
  src/gltf/read_gltf.cpp
  src/gltf/scenes.cpp
  src/gltf/sharing.cpp
  src/gltf/skins.cpp
  src/gltf/support.cpp
  src/gltf/textures.cpp
  src/gltf/uri.cpp
  src/image/decode.cpp
  src/image/jpeg.cpp
  src/image/png.cpp
  src/image/webp.cpp
  src/join.cpp
  src/meshlets.cpp
  src/parallel.cpp
  src/pose/morph_weights.cpp
  src/pose/node_transforms.cpp
  src/pose/pose.cpp
  src/pose/reach.cpp
  src/pose/skinning.cpp
  src/reference/far_coplanar.cpp
  src/reference/lettering.cpp
  src/reference/minification.cpp
  src/reference/normal_tangent.cpp
  src/reference/orrery.cpp
  src/reference/paint.cpp
  src/reference/pbr_sweep.cpp
  src/reference/stage.cpp
  src/reference/surfaces.cpp
  src/reference/texture_wall.cpp
  src/reference/uv_grid.cpp
  src/shapes.cpp
  src/town/birds.cpp
  src/town/blocks.cpp
  src/town/country.cpp
  src/town/flight.cpp
  src/town/houses.cpp
  src/town/landmarks.cpp
  src/town/models.cpp
  src/town/night.cpp
  src/town/palette.cpp
  src/town/plan.cpp
  src/town/props.cpp
  src/town/streets.cpp
  src/town/town.cpp
  src/transform.cpp
  src/validate.cpp
  src/weld.cpp
)
target_link_libraries(cullis_scene
  PUBLIC cullis::core glm::glm-header-only
  PRIVATE
    draco::draco libjpeg-turbo::jpeg meshoptimizer::meshoptimizer PNG::PNG simdjson::simdjson TBB::tbb WebP::webp)

if(NOT CULLIS_BUILD_TESTS)
  return()
endif()

# What makes files for the tests and the fuzzer's seeds.
add_library(scene_writers STATIC test/gltf_writer.cpp test/image_writer.cpp test/stream_writer.cpp)
target_include_directories(scene_writers PUBLIC test)
target_compile_features(scene_writers PUBLIC cxx_std_23)
target_link_libraries(scene_writers
  PRIVATE draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer WebP::webp ZLIB::ZLIB)
cullis_warnings(scene_writers)

add_subdirectory(fuzz)

cullis_test(scene
  SOURCES
    test/animation_test.cpp
    test/camera_test.cpp
    test/cook_deformation_test.cpp
    test/cook_test.cpp
    test/elements_test.cpp
    test/gltf_damage_test.cpp
    test/gltf_draco_test.cpp
    test/gltf_file_test.cpp
    test/gltf_fixture.cpp
    test/gltf_geometry_test.cpp
    test/gltf_image_test.cpp
    test/gltf_light_test.cpp
    test/gltf_material_test.cpp
    test/gltf_meshopt_test.cpp
    test/gltf_morph_test.cpp
    test/gltf_scene_test.cpp
    test/gltf_sharing_test.cpp
    test/gltf_skin_test.cpp
    test/gltf_texture_test.cpp
    test/pose_deformation_test.cpp
    test/pose_test.cpp
    test/reference_test.cpp
    test/town_birds_test.cpp
    test/town_night_test.cpp
    test/town_test.cpp
  LIBRARIES cullis::scene scene_writers TBB::tbb)
