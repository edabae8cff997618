#!/usr/bin/env bash
# Installs the library from the build folder given, then builds and runs the example against that alone.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cmake --install "$1" --component library --prefix "$scratch/prefix"
cmake -S "$(dirname "$0")/../../examples/shared-vertices" -B "$scratch/build" -G Ninja \
  -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_CXX_FLAGS="-Wall -Wextra -Werror"
cmake --build "$scratch/build"
"$scratch/build/shared-vertices" 30 | grep "shares with"
