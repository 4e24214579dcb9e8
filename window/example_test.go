//go:build linux && cgo

package window_test

import (
	"fmt"
	"log"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/window"
)

func Example() {
	win, err := window.Open(window.Config{Title: "Sky", Width: 320, Height: 200})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()
	r, err := render3d.New(render3d.Config{Surface: win})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()

	frame := render3d.Daylight()
	for frames := 1; win.Poll(); frames++ {
		if win.Pressed(window.KeyF11) {
			win.SetFullscreen(!win.Fullscreen())
		}
		frame.ExposureStops += win.Wheel().Y() / 4
		if err := r.Render(&frame); err != nil {
			log.Fatal(err)
		}
		if win.Pressed(window.KeyEscape) || frames == 3 {
			win.SetShouldClose(true)
		}
	}
	fmt.Println(r.Size())
	// Output: (320,200)
}

func ExampleMonitors() {
	monitors, err := window.Monitors()
	if err != nil {
		log.Fatal(err)
	}
	win, err := window.Open(window.Config{Title: "Options", Width: 320, Height: 200})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()
	primary := monitors[0]
	fmt.Println(win.SetFullscreenOn(primary, primary.Modes[len(primary.Modes)-1]), win.Fullscreen())
	// Output: <nil> true
}

func ExampleWindow_Gamepad() {
	win, err := window.Open(window.Config{Title: "Walk", Width: 320, Height: 200})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()
	win.Poll()
	const deadZone = 0.2
	if pad := win.Gamepad(0); pad.LeftStick.Len() > deadZone || pad.Pressed(window.GamepadA) {
		log.Print("walking towards ", pad.LeftStick)
	}
	// Output:
}
