package window

import (
	"cmp"
	"fmt"
	"image"
)

// A Monitor describes a display as it was when [Monitors] listed it.
type Monitor struct {
	Name         string
	Position     image.Point // of its top left corner on the desktop
	ContentScale float32     // see [Window.ContentScale]
	Mode         VideoMode   // that it is in
	Modes        []VideoMode // that it can be in, from the smallest
}

// A VideoMode is a monitor's resolution and refresh rate.
type VideoMode struct{ Width, Height, Hertz int }

// String is as in "1920×1080 at 60 Hz".
func (m VideoMode) String() string { return fmt.Sprintf("%d×%d at %d Hz", m.Width, m.Height, m.Hertz) }

// Monitors lists the connected monitors, the primary one first. It needs no window, but must be
// called where [Open] is, and fails as that does.
func Monitors() ([]Monitor, error) {
	all, err := listMonitors()
	if err != nil {
		return nil, fmt.Errorf("window: %w", err)
	}
	return all, nil
}

// SetFullscreenOn fills a monitor in one of its modes, or with a zero mode in the one that it was listed in.
// SetFullscreen(false) returns the window to the desktop, and the monitor to its own mode.
func (w *Window) SetFullscreenOn(monitor Monitor, mode VideoMode) error {
	if !w.open {
		return errClosed
	}
	if err := w.native.setFullscreenOn(&monitor, cmp.Or(mode, monitor.Mode)); err != nil {
		return fmt.Errorf("window: monitor %q: %w", monitor.Name, err)
	}
	w.fullscreen = true
	return nil
}
