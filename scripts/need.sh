#!/bin/sh
# Installs the packages that a make target needs, or prints the one line that does.
# Usage: need.sh driver|test|shaders|peers
set -eu

driver="libvulkan1 mesa-vulkan-drivers"
case "$1" in
driver) packages=$driver ;;
shaders) packages="glslc" ;;
peers) packages="$driver gcc g++ pkg-config glslc libvulkan-dev libogre-1.12-dev libgl-dev libgl1-mesa-dri xvfb xauth" ;;
test)
	packages="$driver vulkan-validationlayers gcc libc6-dev libvulkan-dev glslc spirv-tools xvfb xdotool imagemagick draco"
	packages="$packages libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libgl-dev"
	;;
*)
	echo "usage: $0 driver|test|shaders|peers" >&2
	exit 2
	;;
esac

# Debian has no OGRE-Next. Its shader templates come with Gazebo's renderer, of which nothing else is used.
next=${XDG_CACHE_HOME:-$HOME/.cache}/plateau/peers/ogre-next
if [ "$1" = peers ] && [ ! -d "$next/share/gz" ]; then
	if command -v micromamba >/dev/null; then
		micromamba create -q -y -p "$next" -c conda-forge ogre-next=2.3.3
		micromamba install -q -y -p "$next" -c conda-forge --no-deps libgz-rendering8
	else
		echo "OGRE-Next is left out, as it needs micromamba: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
	fi
fi

# Elsewhere, Plateau's own errors say what is missing.
command -v dpkg-query >/dev/null || exit 0

missing=
for package in $packages; do
	# Any Vulkan driver will do.
	if [ "$package" = mesa-vulkan-drivers ] && { find /usr/share/vulkan/icd.d /etc/vulkan/icd.d -name '*.json' 2>/dev/null | grep -q .; }; then
		continue
	fi
	dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

install="apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends$missing"
if [ "$(id -u)" = 0 ]; then
	sh -c "$install"
elif sudo -n true 2>/dev/null; then
	sudo sh -c "$install"
else
	printf 'Some packages are missing. Run this, then try again:\n\n  sudo apt-get update && sudo apt-get install%s\n\n' "$missing" >&2
	exit 1
fi
