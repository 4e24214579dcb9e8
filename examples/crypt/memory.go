package main

import (
	"image"

	"github.com/plateau/plateau/window"
)

// memoryCap is all the device memory that the game may have: a fixed amount, and room for the picture's targets.
func memoryCap(size image.Point) int64 { return 64<<20 + 128*int64(size.X)*int64(size.Y) }

// windowMemoryCap leaves room for the window to fill any monitor. A frame can have a window's new size before
// Poll reports it, so raising the cap afterwards would be too late for so large a step.
func windowMemoryCap(win *window.Window) (int64, error) {
	capBytes := memoryCap(image.Pt(win.FramebufferSize()))
	monitors, err := window.Monitors()
	for _, m := range monitors {
		scale := max(m.ContentScale, 1) // On macOS a mode is in points.
		capBytes = max(capBytes, memoryCap(image.Pt(int(scale*float32(m.Mode.Width)), int(scale*float32(m.Mode.Height)))))
	}
	return capBytes, err
}

// fitMemoryCap raises the cap if the window has outgrown it, as one that spans two monitors can.
func (g *game) fitMemoryCap() error {
	needed := memoryCap(g.r.Size())
	if needed <= g.capBytes {
		return nil
	}
	g.capBytes = needed
	return g.r.SetMemoryCap(needed)
}
