//go:build cgo

package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestButtonsHaveGLFWsNumbers(t *testing.T) {
	for button, want := range map[GamepadButton]glfw.GamepadButton{
		GamepadA: glfw.ButtonA, GamepadY: glfw.ButtonY, GamepadRightBumper: glfw.ButtonRightBumper, GamepadStart: glfw.ButtonStart,
		GamepadLeftStick: glfw.ButtonLeftThumb, GamepadDpadUp: glfw.ButtonDpadUp, GamepadDpadDown: glfw.ButtonDpadDown, buttonCount - 1: glfw.ButtonLast,
	} {
		if button != GamepadButton(want) {
			t.Errorf("button %d should be %d", button, want)
		}
	}
}

// The constants are in consecutive runs, so checking both ends of a run checks the keys between them.
func TestKeysHaveGLFWsNumbers(t *testing.T) {
	for key, want := range map[Key]glfw.Key{
		KeySpace: glfw.KeySpace, KeyApostrophe: glfw.KeyApostrophe, KeyComma: glfw.KeyComma, KeyMinus: glfw.KeyMinus,
		KeyPeriod: glfw.KeyPeriod, KeySlash: glfw.KeySlash, KeySemicolon: glfw.KeySemicolon, KeyEqual: glfw.KeyEqual,
		KeyLeftBracket: glfw.KeyLeftBracket, KeyBackslash: glfw.KeyBackslash, KeyRightBracket: glfw.KeyRightBracket,
		KeyGraveAccent: glfw.KeyGraveAccent, Key0: glfw.Key0, Key9: glfw.Key9, KeyA: glfw.KeyA, KeyZ: glfw.KeyZ,
		KeyEscape: glfw.KeyEscape, KeyLeft: glfw.KeyLeft, KeyUp: glfw.KeyUp, KeyEnd: glfw.KeyEnd,
		KeyCapsLock: glfw.KeyCapsLock, KeyPause: glfw.KeyPause, KeyF1: glfw.KeyF1, KeyF12: glfw.KeyF12,
		KeyPad0: glfw.KeyKP0, KeyPadEqual: glfw.KeyKPEqual, KeyLeftShift: glfw.KeyLeftShift, KeyMenu: glfw.KeyLast,
	} {
		if key != Key(want) {
			t.Errorf("key %d should be %d", key, want)
		}
	}
}
