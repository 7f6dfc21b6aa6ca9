# What building and running Cullis needs. `./dev` installs it in .toolchain/.
# Tests and lint add tools/environment-test.yml and tools/environment-lint.yml.
name: cullis
channels:
  - conda-forge
dependencies:
  - gxx=15.3.0
  - sysroot_linux-64=2.34 # the oldest glibc that the program runs on
  - cmake=4.4.4
  - ninja=1.13.2
  - shaderc=2026.3
  - libvulkan-headers=1.4.341.0
  - libvulkan-loader=1.4.341.0
  - mesa-lavapipe=26.2.3
  - libegl=1.7.0 # NVIDIA's Vulkan driver does not start without it, and headless servers lack it
  - vulkan-memory-allocator=3.3.0
  - glm=1.0.3
  - meshoptimizer=1.0.1
  - simdjson=4.6.11
  - tbb-devel=2023.1.0
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - libpng=1.6.59
  - libdeflate=1.25
  - libjpeg-turbo=3.2.0
  - libwebp-base=1.6.0
  - draco=1.5.7
  - glfw=3.5.1
  - imgui=1.92.8
  - zlib=1.3.2
