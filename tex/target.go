package tex

import (
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/vkmem"
)

// TargetConfig describes a texture that a view can be drawn into.
type TargetConfig struct {
	Name          string // in reports
	Width, Height int
	// HDR keeps the view's exposed light in half floats, with no tone map, vignette, grading or dither.
	// A mirror or a monitor needs it, or its picture is tone mapped twice. Otherwise the texture is sRGB.
	HDR     bool
	Mips    bool // they are remade whenever a view is drawn into it
	Nearest bool // magnify without smoothing
}

// NewTarget makes an sRGB target with no mips. See [NewTargetWith].
func NewTarget(scope vkmem.Scope, name string, width, height int) (Texture, error) {
	return NewTargetWith(scope, TargetConfig{Name: name, Width: width, Height: height})
}

// NewTargetWith makes a texture that a view can be drawn into. It clamps, and it starts transparent black.
func NewTargetWith(scope vkmem.Scope, config TargetConfig) (Texture, error) {
	blank := &texfile.Image{Width: config.Width, Height: config.Height, Layers: 1}
	if config.HDR {
		blank.Format = texfile.RGBA16F
	}
	return create(scope, Config{Name: config.Name, Wrap: Clamp, Nearest: config.Nearest, NoMips: !config.Mips}, resource.TextureSpec{Pixels: blank, Target: true})
}
