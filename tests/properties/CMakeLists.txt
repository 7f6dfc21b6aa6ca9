find_package(CLI11 REQUIRED)
add_executable(properties episode.cpp main.cpp meshes.cpp oracle.cpp placing.cpp world.cpp)
target_link_libraries(properties PRIVATE cullis::render cullis_embree cullis_testing CLI11::CLI11)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0) # optimising CLI11 is slow
cullis_warnings(properties)

add_test(NAME properties.hold_in_random_episodes COMMAND properties --seeds 5 --steps 50)
add_test(NAME properties.hold_among_half_a_million_slots COMMAND properties --seed 60 --steps 10)
