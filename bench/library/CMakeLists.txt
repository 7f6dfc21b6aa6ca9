add_executable(library_bench culler.cpp main.cpp renderer.cpp)
target_link_libraries(library_bench PRIVATE cullis::render)
cullis_warnings(library_bench)
