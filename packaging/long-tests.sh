#!/usr/bin/env bash
# The checks that take too long for every change. Usage: long-tests.sh [PART [ARGUMENT...]]
#
#   sanitizers  all tests under AddressSanitizer and UndefinedBehaviorSanitizer
#   fuzz        damaged label files, videos and projects through that build of `eagle`
#   player      the window's speed beside OpenCV and torchcodec (needs ../shared and 12 GB of disk)
#   commands    the speed of the verbs, and the quick tracker beside CSRT (needs ../shared)
#
# With no part, it runs all.
set -euo pipefail
source "$(dirname "$0")/setup.sh"
install_missing "${build_packages[@]}" "${test_packages[@]}"
install_libtorch

build_sanitized() {
    build_in "$build/sanitized" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_FLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS' -- "$@"
    export ASAN_OPTIONS=exitcode=99:detect_leaks=0 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
}

with_peers() {
    python_with peers opencv-contrib-python-headless 'torch==2.11.*' 'torchcodec==0.11.*'
    build_in "$build" -DEAGLE_TESTS=ON -- eagle window_benchmark
}

sanitizers() {
    build_sanitized
    ctest --test-dir "$build/sanitized" --parallel "$(nproc)" --output-on-failure "$@"
}

fuzz() {
    build_sanitized eagle
    python3 "$root/tests/fuzz/damage.py" "$build/sanitized/bin/eagle" "$@"
}

player() (
    install_missing xvfb xauth pulseaudio pulseaudio-utils
    with_peers
    "$root/tests/benchmarks/make_footage.sh" "$build/footage"
    # A sound server of its own, whose only output goes nowhere and can be recorded.
    XDG_RUNTIME_DIR=$(mktemp -d)
    export XDG_RUNTIME_DIR PULSE_SERVER=unix:$XDG_RUNTIME_DIR/sound
    pulseaudio -n --exit-idle-time=-1 --log-level=error -L module-null-sink \
        -L "module-native-protocol-unix auth-anonymous=1 socket=$XDG_RUNTIME_DIR/sound" 2>/dev/null &
    trap 'kill $!; rm -rf "$XDG_RUNTIME_DIR"' EXIT
    xvfb-run -a -s '-screen 0 1920x1080x24 -dpi 96' python -u "$root/tests/benchmarks/player.py" "$build" "$build/footage" "$@"
)

commands() {
    with_peers
    python -u "$root/tests/benchmarks/commands.py" "$build/bin/eagle" "$root/../shared/data" "$@"
}

case ${1:-all} in
all) for part in sanitizers fuzz player commands; do "$0" $part; done ;;
sanitizers | fuzz | player | commands) "$@" ;;
*) sed -n '2,9s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
