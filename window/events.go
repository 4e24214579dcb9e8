//go:build cgo

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

var keyEvents = [...]keyState{glfw.Press: pressed, glfw.Release: released, glfw.Repeat: repeated}

// listen reads the window's state once and has GLFW report each change, since asking every frame
// would allocate, and on X11 wait for the server.
func (n *native) listen() {
	w, in := n.window, &n.window.arriving
	n.units, n.pixels = image.Pt(n.glfw.GetSize()), image.Pt(n.glfw.GetFramebufferSize())
	n.publishSize()
	w.scale, _ = n.glfw.GetContentScale()
	in.focused = n.glfw.GetAttrib(glfw.Focused) == glfw.True
	n.moveCursor(n.glfw.GetCursorPos())
	in.text, w.current.text = make([]rune, 0, 64), make([]rune, 0, 64)
	w.current.take(in)

	n.glfw.SetSizeCallback(func(_ *glfw.Window, width, height int) { n.units = image.Pt(width, height) })
	n.glfw.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		n.pixels = image.Pt(width, height)
		n.publishSize()
	})
	n.glfw.SetIconifyCallback(func(_ *glfw.Window, iconified bool) {
		n.iconified = iconified
		n.publishSize()
	})
	n.glfw.SetContentScaleCallback(func(_ *glfw.Window, x, _ float32) {
		w.scale = x
		n.surface.rescale(x)
	})
	n.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) { in.focused = focused })
	n.glfw.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		in.record(Key(key), keyEvents[action])
	})
	n.glfw.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		in.record(MouseLeft+Key(button), keyEvents[action])
	})
	n.glfw.SetCharCallback(func(_ *glfw.Window, char rune) { in.text = append(in.text, char) })
	n.glfw.SetDropCallback(func(_ *glfw.Window, paths []string) { in.dropped = append(in.dropped, paths...) })
	n.glfw.SetScrollCallback(func(_ *glfw.Window, x, y float64) { in.wheel = in.wheel.Add(mgl32.Vec2{float32(x), float32(y)}) })
	n.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { n.moveCursor(x, y) })
	// While the cursor is outside the window, its travel does not count as
	// motion.
	n.glfw.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		n.tracking = n.tracking && (!entered || w.captured || in.is(MouseLeft, held) || in.is(MouseRight, held) || in.is(MouseMiddle, held))
	})
}

// publishSize hides the size of a minimised window, which only Windows does by itself.
func (n *native) publishSize() {
	if n.iconified {
		n.window.setFramebuffer(0, 0)
	} else {
		n.window.setFramebuffer(n.pixels.X, n.pixels.Y)
	}
}

func (n *native) moveCursor(x, y float64) {
	in, density := &n.window.arriving, 1.0
	if !n.window.captured {
		if n.units.X > 0 {
			density = float64(n.pixels.X) / float64(n.units.X)
		}
		in.cursor = mgl32.Vec2{float32(x * density), float32(y * density)}
	}
	if n.tracking {
		in.motion = in.motion.Add(mgl32.Vec2{float32((x - n.lastX) * density), float32((y - n.lastY) * density)})
	}
	n.lastX, n.lastY, n.tracking = x, y, true
}
