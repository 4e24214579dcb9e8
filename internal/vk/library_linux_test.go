package vk

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// emptyLoader is a loader that finds no driver.
const emptyLoader = `
#include <string.h>
static int incompatibleDriver(void) { return -9; }
void *vkGetInstanceProcAddr(void *instance, const char *name) { return strcmp(name, "vkCreateInstance") ? 0 : incompatibleDriver; }
`

func TestAnEmptyLoaderDoesNotHideTheNextLibrary(t *testing.T) {
	const good = "libvulkan.so.1"
	empty, missing := filepath.Join(t.TempDir(), "empty.so"), filepath.Join(t.TempDir(), "missing.so")
	build := exec.Command("cc", "-shared", "-fPIC", "-o", empty, "-x", "c", "-")
	build.Stdin = strings.NewReader(emptyLoader)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for want, paths := range map[string][]string{good: {empty, missing, good}, empty: {missing, empty, missing}} {
		if must(loadFirst(paths))(t) != must(librarySymbol(want, "vkGetInstanceProcAddr"))(t) {
			t.Errorf("of %q, %s was not chosen", paths, want)
		}
	}
}
