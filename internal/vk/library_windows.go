package vk

import (
	"fmt"

	"golang.org/x/sys/windows"
)

// librarySymbol looks beside the program and in the system's folder, but not in the working directory.
func librarySymbol(path, name string) (uintptr, error) {
	library, err := windows.LoadLibraryEx(path, 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return windows.GetProcAddress(library, name)
}
