# Sourced by the other scripts: installs what is missing and builds.
# shellcheck shell=bash disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

build_packages=(
    g++ cmake ninja-build ccache mold pkg-config
    qt6-base-dev qt6-multimedia-dev qt6-svg-dev qt6-qpa-plugins qtkeychain-qt6-dev libgl-dev
    libavcodec-dev libavformat-dev libavutil-dev libswscale-dev libswresample-dev
    libopencv-core-dev libopencv-imgproc-dev libyuv-dev libsoundtouch-dev
    libsqlite3-dev libsqlitecpp-dev libcli11-dev libcsv-dev libzip-dev rapidjson-dev
    nlohmann-json3-dev libpcre2-dev libutf8proc-dev libcurl4-openssl-dev libssl-dev
    bootstrap-icons fonts-inter fonts-dejavu-core
)
test_packages=(librapidcheck-dev libcpp-httplib-dev ffmpeg)

install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. Going on as if the equivalents of these were installed: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. Have this run, then try again:" >&2
            echo "  apt-get install --no-install-recommends ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# LibTorch is PyTorch's wheel, unpacked in build/libtorch and never imported. It needs two of NVIDIA's
# libraries even on a CPU. The compiler builds the CUDA plug-in, and the rest is fetched only where
# there is a driver. EAGLE_TORCH names a torch folder of your own instead.
torch_wheels=(torch==2.11.0 nvidia-cuda-cupti==13.0.85 nvidia-cuda-runtime==13.0.96)
cuda_compiler_wheels=(nvidia-cuda-nvcc==13.0.88 nvidia-cuda-crt==13.0.88 nvidia-nvvm==13.0.88 nvidia-cuda-cccl==13.0.85)
cuda_wheels=(
    nvidia-cublas==13.1.0.3 nvidia-cuda-nvrtc==13.0.88 nvidia-cufft==12.0.0.61 nvidia-cufile==1.15.1.6
    nvidia-curand==10.4.0.35 nvidia-cusolver==12.0.4.66 nvidia-cusparse==12.6.3.3 nvidia-nvjitlink==13.0.88
    nvidia-cudnn-cu13==9.19.0.56 nvidia-cusparselt-cu13==0.8.0 nvidia-nccl-cu13==2.28.9 nvidia-nvshmem-cu13==3.4.5
)

# install_libtorch [WHEEL...]
install_libtorch() {
    [[ -z ${EAGLE_TORCH:-} ]] || return 0
    local folder=$build/libtorch wheel wanted=("${torch_wheels[@]}" "$@") missing=()
    if [[ -e /proc/driver/nvidia/version || $(PATH=$PATH:/sbin ldconfig -p) == *libcuda.so.1* ]]; then
        wanted+=("${cuda_compiler_wheels[@]}" "${cuda_wheels[@]}")
    fi
    for wheel in "${wanted[@]}"; do
        grep -qsxF "$wheel" "$folder/installed" || missing+=("$wheel")
    done
    ((${#missing[@]})) || return 0
    echo "Fetching into $folder: ${missing[*]}"
    install_missing python3-venv
    python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check --no-deps --no-compile "${missing[@]}"
    ln -sfn "$("$folder/bin/python" -c 'import site; print(site.getsitepackages()[0])')" "$folder/wheels"
    printf '%s\n' "${missing[@]}" >>"$folder/installed"
}

# build_in FOLDER [CMAKE OPTION...] [-- TARGET...]
build_in() {
    local folder=$1 options=()
    shift
    while (($#)) && [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    (($#)) && shift
    if [[ ! -f $folder/build.ninja ]] || ((${#options[@]})); then
        cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${options[@]}"
    fi
    ninja -C "$folder" -j "$(nproc)" "$@"
}

# Python tools live in an environment of their own under build/. python_with NAME REQUIREMENT...
python_with() {
    local folder=$build/python-$1
    shift
    if [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]]; then
        install_missing python3-venv
        python3 -m venv "$folder"
        "$folder/bin/pip" install --quiet --disable-pip-version-check "$@"
        echo "$*" >"$folder/installed"
    fi
    PATH=$folder/bin:$PATH
}
