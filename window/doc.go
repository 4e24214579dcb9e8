// Package window opens a window for a renderer to present to, and reads its keyboard, mouse and gamepads.
// The game owns the loop:
//
//	win, err := window.Open(window.Config{Title: "Valley"})
//	...
//	defer win.Close()
//	r, err := render3d.New(render3d.Config{Surface: win})
//	...
//	defer r.Close()
//	for win.Poll() {
//		if win.Pressed(window.KeySpace) { ... }
//		err = r.Render(&frame)
//	}
//
// # The main goroutine
//
// Call [Open] from the goroutine that runs main, and use the [Window] only there. Importing this
// package ties that goroutine to the process's first thread, which macOS insists on; Open refuses any
// other there. On Linux and Windows another goroutine will do, if it is the only one with windows.
//
// The exceptions are the three methods of render3d.Surface, which are safe from any goroutine, so a
// game may render on one of its own.
//
// # cgo
//
// The window is GLFW's, which needs cgo and a C compiler. Without them the package still compiles,
// less [Window.GLFW], and Open returns [ErrNoCgo]: a game's headless mode builds anywhere.
package window
