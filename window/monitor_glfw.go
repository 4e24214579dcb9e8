//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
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

func videoMode(m *glfw.VidMode) VideoMode { return VideoMode{m.Width, m.Height, m.RefreshRate} }

func describe(monitor *glfw.Monitor) (m Monitor, ok bool) {
	mode := monitor.GetVideoMode()
	if mode == nil {
		return m, false
	}
	m = Monitor{Name: monitor.GetName(), Position: image.Pt(monitor.GetPos()), Mode: videoMode(mode)}
	m.ContentScale, _ = monitor.GetContentScale()
	for _, each := range monitor.GetVideoModes() {
		// GLFW lists a mode once for each depth of colour.
		if mode := videoMode(each); !slices.Contains(m.Modes, mode) {
			m.Modes = append(m.Modes, mode)
		}
	}
	return m, true
}

func (n *native) setFullscreenOn(want *Monitor, mode VideoMode) error {
	for _, monitor := range glfw.GetMonitors() {
		m, ok := describe(monitor)
		if !ok || m.Name != want.Name || m.Position != want.Position {
			continue
		}
		if mode != m.Mode && !slices.Contains(m.Modes, mode) {
			return fmt.Errorf("it has no mode of %v", mode)
		}
		n.enterFullscreen(monitor, mode)
		return nil
	}
	return errors.New("it is not connected")
}

func (n *native) bounds() image.Rectangle {
	return image.Rectangle{Max: image.Pt(n.glfw.GetSize())}.Add(image.Pt(n.glfw.GetPos()))
}

// setFullscreen reports whether the window ends up full screen.
func (n *native) setFullscreen(on bool) bool {
	if !on {
		at, size := n.windowed.Min, n.windowed.Size()
		n.glfw.SetMonitor(nil, at.X, at.Y, size.X, size.Y, glfw.DontCare)
		return false
	}
	monitor, mode := monitorUnder(n.bounds())
	if monitor == nil {
		return false
	}
	n.enterFullscreen(monitor, mode)
	return true
}

// enterFullscreen fills a monitor, and remembers the place that a window on the desktop returns to.
func (n *native) enterFullscreen(monitor *glfw.Monitor, mode VideoMode) {
	if !n.window.fullscreen {
		n.windowed = n.bounds()
	}
	n.glfw.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.Hertz)
}

// monitorUnder returns the monitor that shows most of an area, or else the primary one, which is listed first.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor, bestMode VideoMode) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		shown := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())).Intersect(area)
		if pixels := shown.Dx() * shown.Dy(); pixels > most {
			best, bestMode, most = monitor, videoMode(mode), pixels
		}
	}
	return best, bestMode
}
