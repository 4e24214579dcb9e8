//go:build linux || darwin

package procmem

import "github.com/ebitengine/purego"

// symbol finds a function as a driver would, so that a preloaded allocator wins. It is 0 if missing.
func symbol(name string) uintptr {
	address, _ := purego.Dlsym(purego.RTLD_DEFAULT, name)
	return address
}
