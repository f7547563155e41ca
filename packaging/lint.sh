#!/usr/bin/env bash
# clang-format and clang-tidy on all C++, ruff and mypy on all Python, shellcheck on the scripts.
set -euo pipefail
source "$(dirname "$0")/setup.sh"
cd "$root"

install_missing "${build_packages[@]}" "${test_packages[@]}" clang-format-19 clang-tidy-19 clang-19 jq shellcheck
install_libtorch "${cuda_compiler_wheels[@]}"
find app core model tests \( -name '*.cpp' -o -name '*.h' -o -name '*.cu' \) -print0 | xargs -0 clang-format-19 --dry-run --Werror
shellcheck --external-sources --source-path=SCRIPTDIR packaging/*.sh tests/benchmarks/*.sh .ci/run
python_with lint ruff==0.14.0 mypy==1.18.2
ruff check --quiet .
ruff format --quiet --diff .
mypy --no-error-summary tests/benchmarks

# clang-tidy spends its time on Qt's headers, so it reads each target as one unit. That is why two
# files of one target may not use the same name in their unnamed namespaces.
folder=$build/lint
cmake -S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null
# Only moc's output is needed, and its targets would build the libraries first.
find "$folder" -name AutogenInfo.json -print0 | xargs -0 -I {} cmake -E cmake_autogen {} Release

# A unit that passed is not read again until it, a header of ours, the checks or the tool changes.
passed=${XDG_CACHE_HOME:-$HOME/.cache}/eagle-lint
mkdir -p "$passed"
tidy() {
    local unit=$1 command digest
    command=$(jq -r --arg unit "$unit" 'first(.[] | select(.file == $unit)).command' "$folder/compile_commands.json")
    digest=$({
        clang-tidy-19 --version
        cat .clang-tidy
        (cd "$folder" && eval "${command% -o *} -MM \"$unit\"") | tr -s ' \\\n' '\n' | grep -E '\.(cpp|h)$' |
            grep -v "^$folder" | xargs -r cat
    } | sha256sum | cut -d ' ' -f 1)
    [[ -f $passed/$digest ]] && return
    echo "clang-tidy: ${unit#"$folder"/}"
    # Clang 19 objects to GCC 12's own stable_sort. The compiler still reports our deprecated calls.
    clang-tidy-19 --quiet -p "$folder" --config-file=.clang-tidy \
        --extra-arg=-Wno-deprecated-declarations --extra-arg=-fno-openmp "$unit" 2> >(grep -v ' generated\.$' >&2) &&
        touch "$passed/$digest"
}
export -f tidy
export folder passed
# shellcheck disable=SC2016 # The inner shell expands it.
jq -r '.[].file' "$folder/compile_commands.json" | grep -vE 'pch_|empty\.cpp|mocs_compilation|qrc_' | sort -u |
    xargs -d '\n' -n 1 -P "$(nproc)" bash -o pipefail -c 'tidy "$1"' _
echo "Lint passed."
