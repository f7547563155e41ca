#!/usr/bin/env bash
# Installs what is missing, builds with warnings as errors, and runs the tests. Arguments go to ctest.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

install_missing "${build_packages[@]}" "${test_packages[@]}"
install_libtorch "${cuda_compiler_wheels[@]}"
build_in "$build" -DEAGLE_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
