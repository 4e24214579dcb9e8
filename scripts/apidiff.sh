#!/bin/sh
# Fails if a public package has changed in a way that breaks a program written for the last release.
# With "record", it saves the API of this checkout as that of the last release.
#
# The release is kept as apidiff's own export data, so the check needs no git history. That format
# belongs to the pinned apidiff and not to the Go compiler: if a newer apidiff cannot read it, record
# it again from a checkout of the release.
set -eu
cd "$(dirname "$0")/.."

version=v0.0.0-20261211212107-2c960c75c82f
release=internal/tidy/testdata/release
apidiff=$PWD/bin/apidiff-$version/apidiff
[ -x "$apidiff" ] || GOBIN=$(dirname "$apidiff") go install "golang.org/x/exp/cmd/apidiff@$version"

# Package window has its whole API only with cgo.
export CGO_ENABLED=1
module=$(go list -m)

case "$*" in
record)
	packages=$(go list -f '{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}' ./...)
	rm -rf "$release"
	mkdir -p "$release"
	for package in $(echo "$packages" | grep -vE '/(internal|examples)(/|$)'); do
		# Export data names source files, and -trimpath keeps this checkout's folder out of it.
		GOFLAGS="${GOFLAGS:-} -trimpath" "$apidiff" -w "$release/$(echo "${package#"$module"/}" | tr / -).export" "$package"
	done
	exit
	;;
?*)
	echo "usage: $0 [record]" >&2
	exit 2
	;;
esac

# The arrays of a Snapshot, and of the structs in it, may change in length but not in element type.
resized='\.[A-Za-z]*: changed from \[[0-9]*\]\([^ ]*\) to \[[0-9]*\]\1$'

status=0
for record in "$release"/*.export; do
	package=$(head -n 1 "$record")
	breaks=$("$apidiff" -incompatible "$record" "$package")
	if [ "$package" = "$module/vkmem" ]; then
		breaks=$(printf '%s\n' "$breaks" | sed -e "/^- Snapshot$resized/d" -e "/^- Callbacks$resized/d" -e "/^- DeviceMemory$resized/d")
	fi
	if [ -n "$breaks" ]; then
		printf '%s breaks programs written for the last release:\n%s\n' "$package" "$breaks" >&2
		status=1
	fi
done
[ "$status" != 0 ] || echo "No incompatible change since the last release."
exit "$status"
