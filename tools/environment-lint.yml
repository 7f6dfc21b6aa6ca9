# What `./dev lint` adds to environment.yml and environment-test.yml.
channels:
  - conda-forge
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1.5 # clang-tidy's built-in headers
  - ruff=0.16.9
  - mypy=1.20.0
  - shellcheck=0.11.0
