//go:build cgo

package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/plateau/plateau/internal/vk"
)

// Locked during initialisation, the main goroutine runs main on the process's first thread.
func init() { runtime.LockOSThread() }

const minimisedWaitSeconds = 0.01

// native is the GLFW side of a Window.
type native struct {
	window  *Window
	glfw    *glfw.Window
	surface surfaceSource
	// closing guards glfw and surface against a render goroutine's createSurface.
	closing sync.Mutex

	// GLFW places windows and the cursor in screen units, which on macOS and Wayland are not pixels.
	units, pixels image.Point
	windowed      image.Rectangle // where to return from full screen
	iconified     bool
	lastX, lastY  float64 // a captured cursor travels too far for a float32
	tracking      bool    // whether lastX and lastY are somewhere the cursor can have moved from
}

// GLFW returns the window underneath, for whatever this package leaves out, or nil after Close. A
// callback set on it replaces this package's own unless it calls the one that its setter returns.
func (w *Window) GLFW() *glfw.Window { return w.native.glfw }

func (n *native) open(w *Window, config *Config) (err error) {
	runtime.LockOSThread()
	defer func() {
		if err != nil {
			runtime.UnlockOSThread()
		}
	}()
	if err := startGLFW(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Resizable, glfwBool(!config.FixedSize))
	made, err := glfw.CreateWindow(config.Width, config.Height, config.Title, nil, nil)
	if made == nil {
		return errors.Join(errors.New("the desktop refused to make a window"), err)
	}
	if n.surface, w.extensions, err = newSurfaceSource(made); err != nil {
		made.Destroy()
		return err
	}
	n.window, n.glfw = w, made
	n.listen()
	return nil
}

// startGLFW does nothing the second time. GLFW is never terminated: that would pull the display from
// under a renderer that is closed late, and close any windows that the game made itself.
func startGLFW() (err error) {
	if err := checkThread(); err != nil {
		return err
	}
	// The renderer's Vulkan library is loaded before GLFW looks for one, so that it finds the same.
	library, err := vk.Open()
	if err != nil {
		return err
	}
	library.Close()
	// The binding logs why Init failed and returns nil. The call after it then panics.
	defer func() {
		if failure := recover(); failure != nil {
			if _, ok := failure.(*glfw.Error); !ok {
				panic(failure)
			}
			err = fmt.Errorf("%w (on Linux, DISPLAY must name an X server)", ErrNoDisplay)
		}
	}()
	glfw.InitHint(glfw.CocoaChdirResources, glfw.False) // paths on the command line stay valid
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints()
	return nil
}

func glfwBool(b bool) int {
	if b {
		return glfw.True
	}
	return glfw.False
}

func (n *native) close() {
	n.closing.Lock()
	defer n.closing.Unlock()
	n.glfw.Destroy()
	n.glfw = nil
	runtime.UnlockOSThread()
}

func (n *native) createSurface(instance, allocator uintptr) (uint64, error) {
	n.closing.Lock()
	defer n.closing.Unlock()
	if n.glfw == nil {
		return 0, errClosed
	}
	return n.surface.create(instance, allocator)
}

func (n *native) poll(wait bool) {
	if wait {
		glfw.WaitEventsTimeout(minimisedWaitSeconds)
	} else {
		glfw.PollEvents()
	}
	if n.glfw.ShouldClose() {
		n.glfw.SetShouldClose(false)
		n.window.closing = true
	}
}

func (n *native) setTitle(title string) { n.glfw.SetTitle(title) }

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

func (n *native) captureCursor(on bool) {
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	n.glfw.SetInputMode(glfw.CursorMode, mode)
	if glfw.RawMouseMotionSupported() {
		n.glfw.SetInputMode(glfw.RawMouseMotion, glfwBool(on))
	}
	n.lastX, n.lastY = n.glfw.GetCursorPos()
	n.tracking = true
}
