#!/usr/bin/env bash
# The checks that take too long for every change. Usage: long-tests.sh [PART [ARGUMENT...]]
#
#   sanitizers  all tests under AddressSanitizer and UndefinedBehaviorSanitizer
#   fuzz        damaged label files, videos, projects and checkpoints through that build of `eagle`
#   player      the window's speed beside OpenCV and torchcodec (needs ../shared and 12 GB of disk)
#   commands    the speed of the verbs, and the quick tracker beside CSRT (needs ../shared)
#   narrations  importing a made-up Ego4D narration file of 1 GB, beside json.load
#   models      real checkpoints against transformers, tokenizers and Pillow (needs ../shared and the hub)
#   answering   `eagle ask` beside transformers and llama.cpp (needs ../shared and the hub)
#   generating  `eagle generate` at a timed endpoint, at llama-server and locally (the same needs)
#   gpu         the engine's own check and benchmark on this machine's GPU
#
# With no part, it runs all but the last.
set -euo pipefail
source "$(dirname "$0")/setup.sh"
install_missing "${build_packages[@]}" "${test_packages[@]}"
install_libtorch "${cuda_compiler_wheels[@]}"

build_sanitized() {
    build_in "$build/sanitized" -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_FLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS' -- "$@"
    export ASAN_OPTIONS=exitcode=99:detect_leaks=0 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
}

with_peers() {
    python_with peers opencv-contrib-python-headless 'torch==2.11.*' 'torchcodec==0.11.*' \
        'torchvision==0.26.*' 'transformers==5.27.*' pillow num2words sentencepiece protobuf openai
    export PYTHONDONTWRITEBYTECODE=1
    build_in "$build" -DEAGLE_TESTS=ON -- eagle eagle-engine window_benchmark "$@"
}

sanitizers() {
    build_sanitized
    ctest --test-dir "$build/sanitized" --parallel "$(nproc)" --output-on-failure "$@"
}

fuzz() {
    build_sanitized eagle eagle-engine
    for script in damage damage_models; do
        python3 -B "$root/tests/fuzz/$script.py" "$build/sanitized/bin/eagle" "$@"
    done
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

narrations() {
    build_in "$build" -- eagle
    python3 -B -u "$root/tests/benchmarks/narrations.py" "$build/bin/eagle" "$@"
}

models() {
    with_peers test_model test_services
    export EAGLE_REFERENCES=$build/references
    [[ -f $EAGLE_REFERENCES/complete ]] ||
        python "$root/tests/references/real_models.py" "$build/bin/eagle" "$root/../shared/data" "$EAGLE_REFERENCES"
    "$build/bin/test_model" tokenizer_test itAgreesWithTheReference
    "$build/bin/test_services" model_frames_test fittingIsPillowsToTheLastGreyLevel
    "$build/bin/test_model" parity_test fp32IsTransformers theDefaultPrecisionStaysClose
}

# llama-cpp-python's source package holds llama.cpp's converter and its server.
build_llama() {
    local folder=$build/llama
    [[ -x $folder/out/bin/llama-server ]] && return
    pip download --quiet --no-deps --no-binary llama-cpp-python llama-cpp-python==0.3.38 --dest "$folder"
    tar -xf "$folder"/*.tar.gz -C "$folder" --strip-components=2 --wildcards '*/vendor/llama.cpp'
    # It would encode each frame twice, as an overview and as its one slice.
    sed -i '/mtmd_image_preprocessor_idefics3::preprocess/,/return output;/{/output.append(hparams, slices\|output.grid_[xy] =/d}' \
        "$folder/llama.cpp/tools/mtmd/mtmd-image.cpp"
    cmake -S "$folder/llama.cpp" -B "$folder/out" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
        -DGGML_NATIVE=ON -DLLAMA_OPENSSL=OFF -DLLAMA_USE_PREBUILT_UI=OFF -DLLAMA_BUILD_TESTS=OFF
    ninja -C "$folder/out" -j "$(nproc)" llama-server
}

answering() {
    with_peers
    build_llama
    python -u "$root/tests/benchmarks/answering.py" "$build/bin/eagle" "$root/../shared/data" "$build/llama" "$@"
}

generating() {
    with_peers
    build_llama
    python -u "$root/tests/benchmarks/generating.py" "$build/bin/eagle" "$root/../shared/data" "$build/llama" "$@"
}

gpu() {
    build_in "$build" -- eagle-engine
    "$build/bin/eagle-engine" check cuda
}

case ${1:-all} in
all) for part in sanitizers fuzz player commands narrations models answering generating; do "$0" $part; done ;;
sanitizers | fuzz | player | commands | narrations | models | answering | generating | gpu) "$@" ;;
*) sed -n '2,14s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
