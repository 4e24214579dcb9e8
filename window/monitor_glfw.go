//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func listMonitors() (all []Monitor, err error) {
	if err := startGLFW(); err != nil {
		return nil, err
	}
	for _, monitor := range glfw.GetMonitors() {
		if described, ok := describe(monitor); ok {
			all = append(all, described)
		}
	}
	return all, nil
}

func describe(monitor *glfw.Monitor) (m Monitor, ok bool) {
	mode := monitor.GetVideoMode()
	if mode == nil {
		return m, false
	}
	m = Monitor{Name: monitor.GetName(), Position: image.Pt(monitor.GetPos()), Mode: VideoMode{mode.Width, mode.Height, mode.RefreshRate}}
	m.ContentScale, _ = monitor.GetContentScale()
	for _, each := range monitor.GetVideoModes() {
		// GLFW lists a mode once for each depth of colour.
		if mode := (VideoMode{each.Width, each.Height, each.RefreshRate}); !slices.Contains(m.Modes, mode) {
			m.Modes = append(m.Modes, mode)
		}
	}
	return m, true
}

func (n *native) fill(want *Monitor, mode VideoMode) error {
	for _, monitor := range glfw.GetMonitors() {
		m, ok := describe(monitor)
		if !ok || m.Name != want.Name || m.Position != want.Position {
			continue
		}
		if mode != m.Mode && !slices.Contains(m.Modes, mode) {
			return fmt.Errorf("it has no mode of %v", mode)
		}
		if !n.window.fullscreen {
			n.windowed = n.bounds()
		}
		n.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.Hertz)
		return nil
	}
	return errors.New("it is not connected")
}

func (n *native) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(n.glfw.GetSize())}.Add(image.Pt(n.glfw.GetPos()))
}

func (n *native) setSize(width, height int) {
	scale := float64(n.window.ContentScale())
	if n.pixels.X > 0 && n.units.X > 0 {
		scale *= float64(n.units.X) / float64(n.pixels.X)
	}
	side := func(length int) int { return min(max(int(math.Round(float64(length)*scale)), 1), maxSide) }
	if n.window.fullscreen {
		n.windowed.Max = n.windowed.Min.Add(image.Pt(side(width), side(height)))
	} else {
		n.glfw.SetSize(side(width), side(height))
	}
}

// setFullscreen reports whether the window ends up full screen.
func (n *native) setFullscreen(on bool) bool {
	if !on {
		at, size := n.windowed.Min, n.windowed.Size()
		n.glfw.SetMonitor(nil, at.X, at.Y, size.X, size.Y, glfw.DontCare)
		return false
	}
	n.windowed = n.bounds()
	monitor, mode := monitorUnder(n.windowed)
	if monitor == nil {
		return false
	}
	n.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	return true
}

// monitorUnder returns the monitor that shows most of an area, or else the primary one, which is listed first.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor, bestMode *glfw.VidMode) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		shown := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())).Intersect(area)
		if pixels := shown.Dx() * shown.Dy(); pixels > most {
			best, bestMode, most = monitor, mode, pixels
		}
	}
	return best, bestMode
}
