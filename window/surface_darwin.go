//go:build cgo

package window

import "github.com/go-gl/glfw/v3.3/glfw"

func newSurfaceSource(window *glfw.Window) (source surfaceSource, extensions []string, err error) {
	scale, _ := window.GetContentScale()
	source, err = attachMetalLayer(window.GetCocoaWindow(), scale)
	return source, []string{"VK_KHR_surface", "VK_EXT_metal_surface"}, err
}
