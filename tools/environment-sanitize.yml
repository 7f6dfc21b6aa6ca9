# What `./dev fuzz` and `./dev sanitize` add to environment.yml and environment-test.yml.
channels:
  - conda-forge
dependencies:
  - clang-22=22.1.5 # it brings libFuzzer and the sanitizers
