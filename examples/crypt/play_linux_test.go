//go:build cgo

package main

import (
	"image"
	"testing"

	"github.com/plateau/plateau/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestClicksWalkInAWindow(t *testing.T) {
	program := xtest.Start(t).Run(t, "-size", "128x72")
	win := program.Window("Crypt")
	var daylight float32
	win.AwaitPicture("torchlight", func(p *image.RGBA) bool {
		daylight = share(p, daylit)
		return share(p, torchlit) > 0.05
	})

	// The windows are up the carpet, which runs to the upper right.
	win.Point(image.Pt(88, 14))
	win.Click(1)
	win.AwaitPicture("more daylight", func(p *image.RGBA) bool { return share(p, daylit) > daylight+0.015 })

	win.Key("Escape")
	program.WantExit(exitFlat)
}
