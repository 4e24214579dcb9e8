#!/bin/sh
# Runs a Windows build under Wine, whose Vulkan goes to the host's driver.
# Usage: wine.sh [steady's flags]     runs examples/steady
#        wine.sh test [go test's arguments]
# On Debian it needs: wine wine64 binutils-mingw-w64-x86-64 xvfb xauth
set -eu
cd "$(dirname "$0")/.."

for tool in wine x86_64-w64-mingw32-ld xvfb-run; do
	command -v "$tool" >/dev/null || {
		echo "$tool is missing: apt-get install wine wine64 binutils-mingw-w64-x86-64 xvfb xauth" >&2
		exit 2
	}
done

# Wine reaches Vulkan through its X11 driver, even without a window.
if [ -z "${DISPLAY:-}" ]; then
	exec xvfb-run -a scripts/wine.sh "$@"
fi

work=${XDG_CACHE_HOME:-$HOME/.cache}/plateau/wine
mkdir -p "$work"
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
trap 'wineserver -k || true' EXIT
[ -d "$WINEPREFIX" ] || wine wineboot --init

# Go needs ProcessPrng, which Wine 8.0 lacks. This library forwards it to an older function.
prng=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$prng" ]; then
	printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/prng.def"
	x86_64-w64-mingw32-as -o "$work/empty.o" /dev/null
	x86_64-w64-mingw32-ld --shared --entry 0 -o "$prng" "$work/empty.o" "$work/prng.def"
fi

export CGO_ENABLED=0 GOOS=windows GOARCH=amd64
if [ "${1:-}" = test ]; then
	shift
	go test -exec wine "$@"
else
	go build -o "$work/steady.exe" ./examples/steady
	wine "$work/steady.exe" "$@"
fi
