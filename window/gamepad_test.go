package window

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestGamepadsKeepTheirPlayersAndReportEachPressOnce(t *testing.T) {
	var w Window
	plugged := map[int]gamepadState{5: {axes: [6]float32{0.5, -1, 0, 0.25, -1, 1}}}
	poll := func() {
		w.gamepads.poll(func(device int, into *gamepadState) (ok bool) {
			*into, ok = plugged[device]
			return ok
		})
	}
	poll()
	if got, want := w.Gamepad(0), (Gamepad{Connected: true, LeftStick: mgl32.Vec2{0.5, 1}, RightStick: mgl32.Vec2{0, -0.25}, RightTrigger: 1}); got != want {
		t.Errorf("the first player has %+v, want %+v", got, want)
	}
	plugged[2] = gamepadState{buttons: [buttonCount]uint8{GamepadDpadLeft: 1}}
	if poll(); !w.Gamepad(1).Pressed(GamepadDpadLeft) || w.Gamepad(1).Held(GamepadA) || w.Gamepad(0).Held(GamepadDpadLeft) {
		t.Error("the newcomer's press is not the second player's alone")
	}
	delete(plugged, 5)
	if poll(); w.Gamepad(0).Connected || !w.Gamepad(1).Held(GamepadDpadLeft) || w.Gamepad(1).Pressed(GamepadDpadLeft) {
		t.Error("the second player should still hold the button, and the first be gone")
	}
	delete(plugged, 2)
	if poll(); !w.Gamepad(1).Released(GamepadDpadLeft) || w.Gamepad(-1).Connected || w.Gamepad(99).Connected {
		t.Error("unplugging should release the button")
	}
}
