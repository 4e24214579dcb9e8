//go:build cgo

package main

import (
	"image"
	"testing"

	"github.com/plateau/plateau/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m, main) }

func TestKeysWalkTravelAndPassTheDayInAWindow(t *testing.T) {
	program := xtest.Start(t).Run(t, "-size", "320x96", "-density", "0.2", "-level", "1")
	win := program.Window("Valley")
	await := func(what string, left, top, right, bottom int, accept func(color vec) bool) {
		t.Helper()
		win.AwaitPicture(what, func(p *image.RGBA) bool { return accept(mean(p, left, top, right, bottom)) })
	}
	awaitUnderfoot := func(what string, accept func(color vec) bool) { t.Helper(); await(what, 30, 85, 70, 100, accept) }

	awaitUnderfoot("autumn grass", func(c vec) bool { return c[0] > 0.4 && c[0] > 1.2*c[2] })
	releaseShift, releaseW := win.Hold("Shift_L"), win.Hold("w")
	awaitUnderfoot("the lake, after running into it", func(c vec) bool { return c[2] > 1.3*c[0] })
	releaseW()
	releaseShift()

	win.Key("l")
	awaitUnderfoot("the next level's snow", func(c vec) bool { return c[0] > 0.7 && c[2] > 0.7 })

	win.Key("m")
	await("the memory panel", 70, 10, 95, 90, func(c vec) bool { return c.Len() < 0.5 })

	releaseT := win.Hold("t")
	await("the night sky", 36, 0, 50, 15, func(c vec) bool { return c[0] < 0.25 })
	releaseT()

	win.Key("Escape")
	program.WantExit(exitFlat)
}
