package window

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"
)

var (
	// ErrNoCgo means that the program was built without cgo, and so without GLFW.
	ErrNoCgo = errors.New("this program was built without cgo; build it with CGO_ENABLED=1 and a C compiler")
	// ErrNoDisplay means that there is no desktop to open a window on.
	ErrNoDisplay = errors.New("no display to open a window on")

	errClosed = errors.New("window: closed")
)

// X11 holds a window's sides in 16 bits, and wraps larger ones around.
const maxSide = 1<<15 - 1

// Config configures a window. A zero field takes the default given beside it.
type Config struct {
	Title         string // "Plateau"
	Width, Height int    // in pixels at a content scale of 1, so more on a dense display; 1280×720
	Fullscreen    bool   // see [Window.SetFullscreen]
	FixedSize     bool   // the player cannot resize it
}

// A Window is a desktop window, and a render3d.Surface. After Close its methods do nothing, and
// report no size and no input.
type Window struct {
	native native
	open   bool

	// The width is in the high half, so that a render goroutine reads both sides at once.
	framebuffer atomic.Uint64
	extensions  []string

	// Events gather in arriving, even while another window is polled, and Poll makes them current.
	current, arriving input
	gamepads          gamepads

	scale                         float32
	closing, captured, fullscreen bool
}

// Open opens a window and shows it. Without a Vulkan driver its error matches render3d.ErrNoDriver.
func Open(config Config) (*Window, error) {
	config.Title = cmp.Or(config.Title, "Plateau")
	config.Width, config.Height = cmp.Or(config.Width, 1280), cmp.Or(config.Height, 720)
	if err := checkSize(config.Width, config.Height); err != nil {
		return nil, err
	}
	w := &Window{}
	if err := w.native.open(w, &config); err != nil {
		return nil, fmt.Errorf("window: %w", err)
	}
	w.open = true
	w.SetFullscreen(config.Fullscreen)
	return w, nil
}

func checkSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("window: a size of %d×%d is outside the range of 1 to %d", width, height, maxSide)
	}
	return nil
}

// Close closes the window. Close its renderer first. A second Close does nothing.
func (w *Window) Close() {
	if !w.open {
		return
	}
	w.setFramebuffer(0, 0)
	w.native.close()
	w.open, w.captured, w.fullscreen = false, false, false
	w.current, w.arriving, w.gamepads = input{}, input{}, gamepads{}
}

// Poll processes the events since the last Poll, and reports whether the game
// should go on: it is false once the window is asked to close. Call it once a
// frame. It allocates only for dropped files and unusually long text. While the
// window is minimised it waits up to 10 ms for an event.
func (w *Window) Poll() bool {
	if !w.open {
		return false
	}
	w.native.poll(w.Minimised())
	w.current.take(&w.arriving)
	w.gamepads.poll(readGamepad)
	return !w.closing
}

// SetShouldClose makes Poll return false, as the window's close button does. With false it takes
// such a request back, for a game that asks before it quits.
func (w *Window) SetShouldClose(closing bool) { w.closing = closing }

// SetTitle changes the text in the title bar.
func (w *Window) SetTitle(title string) {
	if w.open {
		w.native.setTitle(title)
	}
}

// SetSize asks for a size, in the units of [Config]. It takes effect by a later Poll, and the desktop may
// choose another. A window that fills a monitor takes it when it returns.
func (w *Window) SetSize(width, height int) error {
	err := checkSize(width, height)
	if err == nil && w.open {
		w.native.setSize(width, height)
	}
	return err
}

// SetFullscreen fills the monitor that the window is on, at the desktop's own resolution, or returns
// the window to its earlier place and size.
func (w *Window) SetFullscreen(on bool) {
	if w.open && on != w.fullscreen {
		w.fullscreen = w.native.setFullscreen(on)
	}
}

// Fullscreen reports whether the window fills a monitor.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// CaptureCursor hides the cursor and keeps it in the window, so that [Window.Motion] has no limit, or
// lets it go.
func (w *Window) CaptureCursor(on bool) {
	if w.open && on != w.captured {
		w.captured = on
		w.native.captureCursor(on)
	}
}

// CursorCaptured reports whether the cursor is captured.
func (w *Window) CursorCaptured() bool { return w.captured }

// ContentScale is how many pixels the desktop would like for each unit of a user interface: 1 on an
// ordinary display, 2 on a dense one. It changes as the window moves between monitors.
func (w *Window) ContentScale() float32 { return cmp.Or(w.scale, 1) }

// Minimised reports whether the window has no pixels to draw.
func (w *Window) Minimised() bool {
	width, height := w.FramebufferSize()
	return width == 0 || height == 0
}

// FramebufferSize is the window's size in pixels at the last Poll, and 0×0 while it is minimised. It
// is safe from any goroutine.
func (w *Window) FramebufferSize() (width, height int) {
	both := w.framebuffer.Load()
	return int(both >> 32), int(uint32(both))
}

func (w *Window) setFramebuffer(width, height int) {
	w.framebuffer.Store(uint64(width)<<32 | uint64(uint32(height)))
}

// InstanceExtensions is for render3d.Surface. It is safe from any goroutine.
func (w *Window) InstanceExtensions() []string { return append([]string(nil), w.extensions...) }

// CreateSurface is for render3d.Surface. It is safe from any goroutine.
func (w *Window) CreateSurface(instance, allocator uintptr) (surface uint64, err error) {
	return w.native.createSurface(instance, allocator)
}
