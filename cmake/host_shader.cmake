# Writes "cullis/cull.glsl", for a host's shaders: the culler's GPU structs and decode.glsl in one file. GLSL has no
# namespaces, so every name that they declare is given a prefix. Mesh becomes CullisMesh, and none cullis_none.

# The installed package sets the same variable.
set(cullis_SHADER_INCLUDE_DIR "${PROJECT_BINARY_DIR}/host_shader" CACHE INTERNAL "For a host's glslc -I")

block()
  set(code "")
  foreach(file IN ITEMS shared.h layout.h decode.glsl)
    set(path "${PROJECT_SOURCE_DIR}/libs/cull/include/cullis/cull/${file}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" text)
    string(APPEND code "${text}\n")
  endforeach()
  string(REGEX REPLACE "#include [^\n]*\n" "" code "${code}")

  # Declarations start their lines. Each match is an array, a struct, a constant or a function, and ends with its name.
  string(REGEX MATCHALL "\n(CULLIS_[A-Z_]*ARRAY\\(|struct |const [a-z]+ )[A-Za-z_]+" names "${code}")
  string(REGEX MATCHALL "\n[A-Za-z0-9]+ [a-z_]+\\(" functions "${code}")
  list(TRANSFORM functions REPLACE "\\($" "")
  list(APPEND names ${functions})
  list(TRANSFORM names REPLACE "^[^(]*[ (]" "")

  set(boundary "[^A-Za-z0-9_]")
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    set(prefix cullis_)
    if(name MATCHES "^[A-Z]")
      set(prefix Cullis)
    endif()
    string(REGEX REPLACE "(${boundary})${name}(${boundary})" "\\1${prefix}${name}\\2" code "${code}")
  endforeach()
  file(CONFIGURE OUTPUT "${cullis_SHADER_INCLUDE_DIR}/cullis/cull.glsl" CONTENT "@code@" @ONLY)
endblock()
