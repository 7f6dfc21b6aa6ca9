# Compiles GLSL at build time and embeds the SPIR-V.

find_program(Vulkan_GLSLC_EXECUTABLE glslc HINTS ENV VULKAN_SDK PATH_SUFFIXES bin REQUIRED)
add_custom_target(cullis_shaders)

# cullis_embed_shaders(LIBRARY SHADER...) gives the library a private header, "spirv.hpp", in which shaders/NAME.comp
# is the array cullis::LIBRARY::spirv::NAME. Shaders include from shaders/ and from the paths of the library's C++.
# shaders/NAME.comp+MACRO is compiled with MACRO defined, as NAME_macro.
function(cullis_embed_shaders library)
  set(target cullis_${library})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated")
  set(arrays "")
  set(outputs "")
  foreach(variant IN LISTS ARGN)
    string(REPLACE "+" ";" macros "${variant}")
    list(POP_FRONT macros shader)
    cmake_path(GET shader STEM name)
    string(JOIN "_" name ${name} ${macros})
    string(TOLOWER "${name}" name)
    list(TRANSFORM macros PREPEND "-D")
    set(output "${folder}/${name}.words")
    add_custom_command(
      OUTPUT "${output}"
      COMMAND "${Vulkan_GLSLC_EXECUTABLE}" --target-env=vulkan1.3 -O $<$<BOOL:${cullis_IS_TOP_LEVEL}>:-Werror>
              -mfmt=c -MD -MF "${output}.d" -o "${output}" ${macros}
              "-I${CMAKE_CURRENT_SOURCE_DIR}/shaders"
              "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>" "${CMAKE_CURRENT_SOURCE_DIR}/${shader}"
      DEPENDS "${shader}"
      DEPFILE "${output}.d"
      COMMENT "Compiling shader ${library}/${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND outputs "${output}")
    string(APPEND arrays "inline constexpr uint32_t ${name}[] =\n#include \"${name}.words\"\n;\n")
  endforeach()

  file(CONFIGURE OUTPUT "${folder}/spirv.hpp" @ONLY CONTENT
    "#pragma once\n#include <cstdint>\nnamespace cullis::@library@::spirv {\n@arrays@}\n")
  add_custom_target(${target}_shaders DEPENDS ${outputs})
  add_dependencies(${target} ${target}_shaders)
  add_dependencies(cullis_shaders ${target}_shaders)
  target_include_directories(${target} SYSTEM PRIVATE "${folder}")
endfunction()
