package render3d

import (
	"errors"
	"fmt"
	"image"
	"math"
)

// Size is that of the output, in pixels.
func (r *Renderer) Size() image.Point {
	switch {
	case r.passes == nil:
		return image.Point{}
	case r.surface != nil:
		return image.Pt(r.surface.FramebufferSize())
	}
	return r.passes.Settings.Size
}

// Resize changes the size of a headless renderer's output from the next frame. One with a window
// follows the window.
func (r *Renderer) Resize(width, height int) error {
	return r.call(func() error { return r.resize(width, height) })
}

func (r *Renderer) resize(width, height int) error {
	limits := &r.stage.Device.Caps.Limits
	most := int(min(limits.MaxImageDimension2D, limits.MaxFramebufferWidth, limits.MaxFramebufferHeight))
	switch {
	case r.surface != nil:
		return errors.New("a renderer with a window has the window's size")
	case min(width, height) < 1 || max(width, height) > most:
		return fmt.Errorf("a size of %d×%d is outside the device's range of 1 to %d", width, height, most)
	}
	r.passes.Settings.Size = image.Pt(width, height)
	return nil
}

// SetSamples changes MSAA from the next frame, to the most that the device has up to samples. A [Look] can have its own.
func (r *Renderer) SetSamples(samples int) {
	if r.passes != nil {
		r.passes.Settings.Samples = r.stage.Device.Caps.Samples(samples)
	}
}

// SetRenderScale draws the views on the output at a multiple of their size from the next frame,
// between 0.1 and 4. The overlay stays sharp.
func (r *Renderer) SetRenderScale(scale float32) {
	if r.passes != nil && !math.IsNaN(float64(scale)) {
		r.passes.Settings.Scale = clampScale(scale)
	}
}

// SetVSync says whether frames wait for the display, from the next frame.
func (r *Renderer) SetVSync(on bool) {
	if r.passes != nil {
		r.passes.Settings.VSync = on
	}
}
