cmake_minimum_required(VERSION 3.25)
project(capture LANGUAGES CXX)

if(NOT TARGET cullis::render)
  find_package(cullis 0.1 REQUIRED COMPONENTS render)
endif()

add_executable(capture main.cpp)
target_link_libraries(capture PRIVATE cullis::render)
