#!/bin/sh
# Compiles every shader in the module, and records the compiler and the files in shaders/compiled.sum.
# The renderer's own SPIR-V goes to internal/spv, and any other beside its source.
set -eu
cd "$(dirname "$0")/.."

files() { find . -type f \( "$@" \) ! -path './.*' ! -path './bin/*' | cut -c3- | LC_ALL=C sort; }

for source in $(files -name '*.vert' -o -name '*.frag' -o -name '*.comp'); do
	case "$source" in
	shaders/*) output=internal/spv/${source#shaders/}.spv ;;
	*) output=$source.spv ;;
	esac
	glslc -O --target-env=vulkan1.1 -I shaders "$source" -o "$output"
done

{
	echo "# $(glslc --version | head -n 3 | tr '\n' ' ' | sed 's/ $//')"
	files -name '*.vert' -o -name '*.frag' -o -name '*.comp' -o -name '*.glsl' -o -name '*.spv' | xargs sha256sum
} >shaders/compiled.sum
