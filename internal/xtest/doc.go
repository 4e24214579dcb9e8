// Package xtest gives tests a private X server, and plays the user and the window manager at it. It
// works on Linux, where it needs Xvfb, xdotool, ImageMagick and libX11; without them a test fails.
//
// A program's tests run the program itself, with no second build:
//
//	func TestMain(m *testing.M) { xtest.Main(m, main) }
//
//	func TestEscapeQuits(t *testing.T) {
//		program := xtest.Start(t).Run(t, "-size", "320x200")
//		program.Window("Valley").Key("Escape")
//		program.WantExit(0)
//	}
package xtest
