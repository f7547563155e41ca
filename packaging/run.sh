#!/usr/bin/env bash
# Installs what is missing, builds, and opens the workbench on the demo, or on the project or
# videos given. With no display it takes the demo through `eagle` to an export instead.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

install_missing "${build_packages[@]}"
# shellcheck disable=SC2119 # It needs no further wheels.
install_libtorch
first_time=()
[[ -f $build/build.ninja ]] || first_time=(-DEAGLE_TESTS=OFF)
build_in "$build" "${first_time[@]}" -- eagle eagle-workbench eagle-engine

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    exec "$build/bin/eagle-workbench" "${@:---demo}"
fi

if (($#)); then
    echo "There is no display to open $1 on. $build/bin/eagle works without one: see docs/command-line.md." >&2
    exit 1
fi
echo "There is no display, so the demo runs on the command line."
mkdir -p "$build/demo"
folder=$(mktemp -d "$build/demo/run-XXXX")
eagle() {
    echo "\$ eagle $*"
    "$build/bin/eagle" "$@"
}
cd "$folder"
eagle demo demo.eagle
eagle review demo.eagle --accept
eagle export demo.eagle --format llava --out llava
echo "The export is in $folder/llava"
