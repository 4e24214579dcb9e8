#!/bin/sh
# Runs the linux/arm64 tests of the allocation callbacks, the memory meters and calls into C under qemu.
# There is no arm64 Vulkan driver here, so C's own library stands in for one.
# On Debian it needs: qemu-user libc6-arm64-cross
set -eu
cd "$(dirname "$0")/.."

export QEMU_LD_PREFIX="${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}"
if ! command -v qemu-aarch64 >/dev/null || [ ! -d "$QEMU_LD_PREFIX/lib" ]; then
	echo "qemu or the arm64 C library is missing: apt-get install qemu-user libc6-arm64-cross" >&2
	exit 2
fi

export CGO_ENABLED=0 GOOS=linux GOARCH=arm64
go test -exec qemu-aarch64 "$@" ./internal/ccall ./internal/hostalloc ./internal/procmem
go test -exec qemu-aarch64 "$@" -run WithoutADriver ./internal/vk
