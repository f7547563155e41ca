# Sourced by the other scripts: installs what is missing and builds.
# shellcheck shell=bash disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

build_packages=(
    g++ cmake ninja-build ccache mold pkg-config
    qt6-base-dev qt6-multimedia-dev qt6-svg-dev qt6-qpa-plugins libgl-dev
    libavcodec-dev libavformat-dev libavutil-dev libswscale-dev libswresample-dev
    libopencv-core-dev libopencv-imgproc-dev libyuv-dev libsoundtouch-dev
    libsqlite3-dev libsqlitecpp-dev libcli11-dev libcsv-dev libzip-dev rapidjson-dev
    bootstrap-icons fonts-inter fonts-dejavu-core
)
test_packages=(librapidcheck-dev ffmpeg)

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
