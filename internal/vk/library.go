package vk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// ErrNoDriver means that the system has no Vulkan library, or that the library has no driver.
var ErrNoDriver = errors.New("no Vulkan driver")

// InstallHint says how to get a Vulkan driver on this system, as a clause that begins "install".
func InstallHint() string {
	switch runtime.GOOS {
	case "darwin":
		return "install MoltenVK (brew install molten-vk), or put libMoltenVK.dylib in the app bundle's Frameworks folder"
	case "windows":
		return "install the latest driver from the maker of the graphics card; it includes vulkan-1.dll"
	}
	return "install the Vulkan loader and a driver (on Debian or Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)"
}

// loadLibrary returns vkGetInstanceProcAddr. The library stays loaded for the life of the process.
var loadLibrary = sync.OnceValues(func() (uintptr, error) {
	executable, _ := os.Executable() // Without it there is no bundle to search.
	return loadFirst(libraryPaths(runtime.GOOS, executable))
})

// libraryPaths lists where to look, best first. On macOS the loader comes before MoltenVK itself,
// since only it offers layers, but a game's own bundle comes before whatever the player installed.
func libraryPaths(goos, executable string) []string {
	switch goos {
	case "linux":
		return []string{"libvulkan.so.1"}
	case "windows":
		return []string{"vulkan-1.dll"}
	}
	const loader, moltenVK = "libvulkan.1.dylib", "libMoltenVK.dylib"
	var paths []string
	if executable != "" {
		frameworks := filepath.Join(filepath.Dir(executable), "..", "Frameworks")
		paths = append(paths, filepath.Join(frameworks, loader), filepath.Join(frameworks, moltenVK))
	}
	for _, name := range []string{loader, moltenVK} {
		paths = append(paths, name, "/opt/homebrew/lib/"+name, "/usr/local/lib/"+name)
	}
	return paths
}

func loadFirst(paths []string) (uintptr, error) {
	var err error
	for _, path := range paths {
		var entry uintptr
		if entry, err = librarySymbol(path, "vkGetInstanceProcAddr"); err == nil {
			return entry, nil
		}
	}
	return 0, fmt.Errorf("%w: %w; %s", ErrNoDriver, err, InstallHint())
}

// explainNoDriver adds advice to the error by which a loader says that it found no driver.
func explainNoDriver(err error) error {
	if errors.Is(err, ErrorIncompatibleDriver) {
		return fmt.Errorf("%w: %w; %s", ErrNoDriver, err, InstallHint())
	}
	return err
}
