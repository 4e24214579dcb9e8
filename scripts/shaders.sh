#!/bin/sh
# Compiles every shader in the module, and records the compiler and the files in shaders/compiled.sum.
# Each file of SPIR-V goes beside its source. What is in a folder named "frozen" is never compiled again.
set -eu
cd "$(dirname "$0")/.."

files() { find . -type f \( "$@" \) ! -path './.*' ! -path './bin/*' ! -path '*/frozen/*' | cut -c3- | LC_ALL=C sort; }

go generate ./internal/shader

for source in $(files -name '*.vert' -o -name '*.frag' -o -name '*.comp'); do
	glslc -O --target-env=vulkan1.1 -I shaders "$source" -o "$source.spv"
done

{
	echo "# $(glslc --version | head -n 3 | tr '\n' ' ' | sed 's/ $//')"
	files -name '*.vert' -o -name '*.frag' -o -name '*.comp' -o -name '*.glsl' -o -name '*.spv' | xargs sha256sum
} >shaders/compiled.sum
