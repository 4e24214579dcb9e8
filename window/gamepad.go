package window

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A GamepadButton is named by its place on an Xbox controller.
type GamepadButton uint8

// The buttons.
const (
	GamepadA GamepadButton = iota // the lowest of the four on the right
	GamepadB
	GamepadX
	GamepadY
	GamepadLeftBumper
	GamepadRightBumper
	GamepadBack
	GamepadStart
	GamepadGuide
	GamepadLeftStick
	GamepadRightStick
	GamepadDpadUp
	GamepadDpadRight
	GamepadDpadDown
	GamepadDpadLeft
	buttonCount
)

// A Gamepad is the state of a controller at one Poll. The zero Gamepad is not connected, and at rest.
type Gamepad struct {
	Connected bool
	// The sticks run from -1 to 1, with X to the right and Y away from the player. They have no dead zone.
	LeftStick, RightStick     mgl32.Vec2
	LeftTrigger, RightTrigger float32 // from 0 to 1

	held, heldBefore uint16
}

// Held reports whether a button was down.
func (g Gamepad) Held(b GamepadButton) bool { return g.held>>b&1 != 0 }

// Pressed reports whether a button was down, and up at the Poll before.
func (g Gamepad) Pressed(b GamepadButton) bool { return (g.held&^g.heldBefore)>>b&1 != 0 }

// Released reports whether a button was up, and down at the Poll before. Unplugging releases them all.
func (g Gamepad) Released(b GamepadButton) bool { return (g.heldBefore&^g.held)>>b&1 != 0 }

// Gamepad is a player's controller at the last Poll, counted from 0. Each takes the lowest free number
// when it is plugged in, and keeps it until it is unplugged. Only controllers with a known layout count.
func (w *Window) Gamepad(player int) Gamepad {
	if player < 0 || player >= mostGamepads {
		return Gamepad{}
	}
	return w.gamepads.players[player]
}

const mostGamepads = 16

// gamepadState has the layout of GLFWgamepadstate.
type gamepadState struct {
	buttons [buttonCount]uint8
	axes    [6]float32
}

type gamepads struct {
	players [mostGamepads]Gamepad
	devices [mostGamepads]int // for each player, 1 + the number of its device, or 0
	state   gamepadState      // It is read into a field, since what C is given must be on the heap.
}

func (g *gamepads) poll(read func(device int, into *gamepadState) bool) {
	for i := range g.players {
		g.players[i] = Gamepad{heldBefore: g.players[i].held}
	}
	for device := range mostGamepads {
		player := slices.Index(g.devices[:], 1+device)
		if !read(device, &g.state) {
			if player >= 0 {
				g.devices[player] = 0
			}
			continue
		}
		if player < 0 {
			player = slices.Index(g.devices[:], 0)
			g.devices[player] = 1 + device
		}
		pad, axes := &g.players[player], &g.state.axes
		pad.Connected, pad.LeftStick, pad.RightStick = true, mgl32.Vec2{axes[0], -axes[1]}, mgl32.Vec2{axes[2], -axes[3]}
		pad.LeftTrigger, pad.RightTrigger = (axes[4]+1)/2, (axes[5]+1)/2
		for button, down := range g.state.buttons {
			pad.held |= uint16(down&1) << button
		}
	}
}
