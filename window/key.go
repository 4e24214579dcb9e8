package window

// A Key is a key or a mouse button, so that a game can bind either to an action. A key is named for
// its place on a US keyboard: KeyW is above KeyS in every layout. The zero Key is never down.
type Key int

// The mouse's buttons.
const (
	MouseLeft Key = 1 + iota
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
)

// Keys have GLFW's numbers, which start above those of the buttons.
const keyCount = KeyMenu + 1

// Space and punctuation.
const (
	KeySpace        Key = 32
	KeyApostrophe   Key = 39
	KeyComma        Key = 44
	KeyMinus        Key = 45
	KeyPeriod       Key = 46
	KeySlash        Key = 47
	KeySemicolon    Key = 59
	KeyEqual        Key = 61
	KeyLeftBracket  Key = 91
	KeyBackslash    Key = 92
	KeyRightBracket Key = 93
	KeyGraveAccent  Key = 96
)

// The digits above the letters, in order.
const (
	Key0 Key = 48 + iota
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
)

// The letters, in order.
const (
	KeyA Key = 65 + iota
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
)

// Editing and movement.
const (
	KeyEscape Key = 256 + iota
	KeyEnter
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyRight
	KeyLeft
	KeyDown
	KeyUp
	KeyPageUp
	KeyPageDown
	KeyHome
	KeyEnd
)

// Locks and system keys.
const (
	KeyCapsLock Key = 280 + iota
	KeyScrollLock
	KeyNumLock
	KeyPrintScreen
	KeyPause
)

// The function keys, in order.
const (
	KeyF1 Key = 290 + iota
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
)

// The number pad.
const (
	KeyPad0 Key = 320 + iota
	KeyPad1
	KeyPad2
	KeyPad3
	KeyPad4
	KeyPad5
	KeyPad6
	KeyPad7
	KeyPad8
	KeyPad9
	KeyPadDecimal
	KeyPadDivide
	KeyPadMultiply
	KeyPadSubtract
	KeyPadAdd
	KeyPadEnter
	KeyPadEqual
)

// Modifiers. Super is the Windows or Command key.
const (
	KeyLeftShift Key = 340 + iota
	KeyLeftControl
	KeyLeftAlt
	KeyLeftSuper
	KeyRightShift
	KeyRightControl
	KeyRightAlt
	KeyRightSuper
	KeyMenu
)
