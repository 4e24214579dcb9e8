package vk

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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

// loadFirst returns the first library that has a device, since a loader can be installed without a
// driver. If none has, it returns the first that loads, whose own errors then say what is wrong.
func loadFirst(paths []string) (first uintptr, err error) {
	for _, path := range paths {
		var entry uintptr
		if entry, err = librarySymbol(path, "vkGetInstanceProcAddr"); err != nil {
			continue
		}
		if len(paths) == 1 || hasDevice(entry) {
			return entry, nil
		}
		first = cmp.Or(first, entry)
	}
	if first != 0 {
		return first, nil
	}
	return 0, fmt.Errorf("%w: %w; %s", ErrNoDriver, err, InstallHint())
}

// hasDevice reports whether a library offers a device with Vulkan 1.3.
func hasDevice(getInstanceProcAddr uintptr) bool {
	a, err := open(getInstanceProcAddr)
	if err != nil {
		return false
	}
	defer a.Close()
	a.NoCallbacks = true
	info := InstanceCreateInfo{
		SType:            StructureTypeInstanceCreateInfo,
		PApplicationInfo: &ApplicationInfo{SType: StructureTypeApplicationInfo, ApiVersion: APIVersion13},
	}
	// A list that cannot be read is empty.
	extensions, _ := a.EnumerateInstanceExtensionProperties(nil)
	const portability = "VK_KHR_portability_enumeration"
	if slices.ContainsFunc(extensions, func(e ExtensionProperties) bool { return GoString(e.ExtensionName[:]) == portability }) {
		info.Flags, info.EnabledExtensionCount, info.PpEnabledExtensionNames = InstanceCreateEnumeratePortabilityKHR, 1, new(CString(portability))
	}
	if a.CreateInstance(&info) != nil || !a.Has(CommandGetPhysicalDeviceProperties2) {
		return false
	}
	devices, _ := a.EnumeratePhysicalDevices()
	return slices.ContainsFunc(devices, func(device PhysicalDevice) bool {
		properties := PhysicalDeviceProperties2{SType: StructureTypePhysicalDeviceProperties2}
		a.GetPhysicalDeviceProperties2(device, &properties)
		return properties.Properties.ApiVersion >= APIVersion13
	})
}

// explainNoDriver adds advice to the error by which a loader says that it found no driver.
func explainNoDriver(err error) error {
	if errors.Is(err, ErrorIncompatibleDriver) {
		return fmt.Errorf("%w: %w; %s", ErrNoDriver, err, InstallHint())
	}
	return err
}
