package vk

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
)

func TestWithoutALibraryOrADriverTheErrorSaysWhatToInstall(t *testing.T) {
	_, noLibrary := loadFirst([]string{filepath.Join(t.TempDir(), "missing")})
	api := must(Open())(t)
	defer api.Close()
	fake(api, CommandCreateInstance, func([]uintptr) Result { return ErrorIncompatibleDriver })
	for _, err := range []error{noLibrary, api.CreateInstance(&InstanceCreateInfo{})} {
		if !errors.Is(err, ErrNoDriver) || !strings.HasSuffix(err.Error(), InstallHint()) {
			t.Errorf("got %v", err)
		}
	}
}

func TestABundledMoltenVKComesBeforeAnInstalledLoader(t *testing.T) {
	paths := libraryPaths("darwin", "/Game.app/Contents/MacOS/game")
	if filepath.ToSlash(paths[1]) != "/Game.app/Contents/Frameworks/libMoltenVK.dylib" || paths[2] != "libvulkan.1.dylib" {
		t.Errorf("got %q", paths)
	}
}
