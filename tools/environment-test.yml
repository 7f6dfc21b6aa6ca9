# What `./dev test`, `./dev bench` and `./dev package` add to environment.yml.
channels:
  - conda-forge
dependencies:
  - gtest=1.18.0
  - embree=4.4.1
  - vulkan-validation-layers=1.4.341.0
  - python=3.12
  - pytest=9
  - numpy=2
  - pillow=12
  - patchelf=0.19.2
