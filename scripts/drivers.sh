#!/bin/sh
# Runs the tests that draw, and a short steady, on other drivers and under a newer validation layer.
# It keeps what it downloads in the user's cache folder.
# Usage: drivers.sh                     every setup
#        drivers.sh SETUP               one of swiftshader, lavapipe and gpu-assisted
#        drivers.sh SETUP COMMAND...    another command in that setup
set -eu
cd "$(dirname "$0")/.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/plateau/drivers
drawing="./actor ./lighting ./internal/resource ./mempanel ./model ./overlay ./render3d ./internal/render/... ./stream ./tex"

# glibc counts what a driver's threads keep in their malloc caches as in use. Without those, the C heap reads more exactly.
export GLIBC_TUNABLES=glibc.malloc.tcache_count=0

# SwiftShader is unpacked from Debian's Chromium, which need not be installed.
swiftshader() {
	manifest=$cache/chromium/usr/lib/chromium/vk_swiftshader_icd.json
	if [ ! -f "$manifest" ]; then
		work=$(mktemp -d)
		trap 'rm -rf "$work"' EXIT
		# Lists of its own need no root, and are never stale.
		mkdir -p "$work/lists/partial" "$work/chromium" "$cache"
		apt="apt-get -qq -o Dir::State::Lists=$work/lists -o Dir::Cache=$work -o APT::Sandbox::User=$(id -un)"
		$apt update
		(cd "$work" && $apt download chromium-common)
		dpkg-deb --fsys-tarfile "$work"/*.deb | tar -x -C "$work/chromium" --wildcards '*swiftshader*'
		mv "$work/chromium" "$cache"
	fi
	export VK_ICD_FILENAMES="$manifest"
}

lavapipe() {
	manifest=$cache/conda/share/vulkan/icd.d/lvp_icd.$(uname -m).json
	if [ ! -f "$manifest" ]; then
		if ! command -v micromamba >/dev/null; then
			echo "micromamba is missing: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
			exit 2
		fi
		micromamba create -q -y -p "$cache/conda" -c conda-forge mesa-lavapipe vulkan-validation-layers
	fi
	export VK_ICD_FILENAMES="$manifest"
}

gpu_assisted() {
	lavapipe
	# The manifest names its library without a folder, which would find the system's.
	mkdir -p "$cache/layer"
	sed "s|libVkLayer_khronos_validation.so|$cache/conda/lib/&|" \
		"$cache/conda/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json" >"$cache/layer/validation.json"
	export VK_LAYER_PATH="$cache/layer" VK_KHRONOS_VALIDATION_GPUAV_ENABLE=1 VK_KHRONOS_VALIDATION_VALIDATE_SYNC=1
	# The code that the layer adds to record which descriptors were used crashes lavapipe.
	export VK_KHRONOS_VALIDATION_GPUAV_POST_PROCESS_DESCRIPTOR_INDEXING=0
	# This hides only the advice, at each instance, that all the checks together are slow.
	export VK_KHRONOS_VALIDATION_MESSAGE_ID_FILTER=VALIDATION-SETTINGS
	layers=VK_LAYER_KHRONOS_validation
}

if [ $# = 0 ]; then
	status=0
	for setup in swiftshader lavapipe gpu-assisted; do
		printf '\n== %s\n' "$setup"
		scripts/drivers.sh "$setup" || status=1
	done
	exit $status
fi

layers=
case "$1" in
swiftshader) swiftshader ;;
lavapipe) lavapipe ;;
gpu-assisted) gpu_assisted ;;
*)
	echo "usage: $0 [swiftshader|lavapipe|gpu-assisted [command...]]" >&2
	exit 2
	;;
esac
setup=$1
shift

if [ $# != 0 ]; then
	VK_INSTANCE_LAYERS=$layers "$@"
	exit
fi
export CGO_ENABLED=0
status=0

# Go's cache of results does not know which driver gave them.
# shellcheck disable=SC2086 # The list is split into words.
tests() { go test -count 1 -timeout 30m "$@" $drawing; }

if [ "$setup" = gpu-assisted ]; then
	# Lavapipe crashes in the layer's bounds checks of buffers, in the loops over morph targets and over a
	# probe's texels. The tests that reach those run on SwiftShader, and steady goes without that check.
	morphs='Morph|OfACompaction|MovedResources|AMoveThatFails|RaysHitJustWhere|MotionOfPoses|AnEdgeIsFollowed'
	bakes='Bake|Baking|Bounces|NoLightLeaks|StoredLight|VolumesBlend|SavedVolumes'
	tests -skip "$morphs|$bakes" || status=1
	(swiftshader && tests -run "$morphs|$bakes") || status=1
	export VK_KHRONOS_VALIDATION_GPUAV_FORCE_ON_ROBUSTNESS=1
else
	tests || status=1
fi
VK_INSTANCE_LAYERS=$layers go run ./examples/steady -rounds 5 || status=1
exit $status
