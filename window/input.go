package window

import "github.com/go-gl/mathgl/mgl32"

// keyState is whether a key is down, and what it did between two polls.
type keyState uint8

const (
	held keyState = 1 << iota
	pressed
	released
	repeated
)

// input is what the player did between two polls.
type input struct {
	keys                  [keyCount]keyState
	text                  []rune
	dropped               []string
	cursor, motion, wheel mgl32.Vec2
	focused               bool
}

// take moves the events of next into in. Lasting state, such as held keys,
// stays in both.
func (in *input) take(next *input) {
	spare := in.text[:0]
	*in = *next
	for i := range next.keys {
		next.keys[i] &= held
	}
	next.text, next.dropped, next.motion, next.wheel = spare, nil, mgl32.Vec2{}, mgl32.Vec2{}
}

// record notes that a key was pressed, released or repeated.
func (in *input) record(key Key, event keyState) {
	if key <= 0 || key >= keyCount {
		return
	}
	switch state := &in.keys[key]; event {
	case pressed:
		*state |= held | pressed | repeated
	case released:
		*state = *state&^held | released
	default:
		*state |= event
	}
}

func (in *input) is(key Key, state keyState) bool {
	return key > 0 && key < keyCount && in.keys[key]&state != 0
}

// Held reports whether a key or mouse button was down at the last Poll. Losing
// the focus releases every key.
func (w *Window) Held(key Key) bool { return w.current.is(key, held) }

// Pressed reports whether a key or mouse button went down between the last two Polls, however briefly.
func (w *Window) Pressed(key Key) bool { return w.current.is(key, pressed) }

// Released reports whether a key or mouse button came up between the last two Polls.
func (w *Window) Released(key Key) bool { return w.current.is(key, released) }

// Repeated is like Pressed, but is also true each time a held key repeats, as
// in a menu or a text field.
func (w *Window) Repeated(key Key) bool { return w.current.is(key, repeated) }

// Text is what was typed between the last two Polls, in the player's layout. The next Poll reuses the slice.
func (w *Window) Text() []rune { return w.current.text }

// Dropped lists the paths of the files dropped on the window between the last two Polls. The caller
// may keep the slice.
func (w *Window) Dropped() []string { return w.current.dropped }

// Cursor is where the mouse points, in framebuffer pixels from the top left corner. It leaves the
// window during a drag, and stands still while the cursor is captured.
func (w *Window) Cursor() mgl32.Vec2 { return w.current.cursor }

// Motion is how far the mouse moved between the last two Polls, to the right and down. It is in
// framebuffer pixels, or while the cursor is captured in the mouse's own steps, without acceleration
// where the system allows.
func (w *Window) Motion() mgl32.Vec2 { return w.current.motion }

// Wheel is how many notches the wheel turned between the last two Polls. Y is positive away from the
// player, and X to the left. A touchpad gives fractions.
func (w *Window) Wheel() mgl32.Vec2 { return w.current.wheel }

// Focused reports whether the window had the keyboard at the last Poll.
func (w *Window) Focused() bool { return w.current.focused }
