package main

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/window"
)

const (
	longestStepSeconds = 0.25
	radiansPerSecond   = 1.8
	radiansPerPixel    = 0.004
	skippedHoursPerSec = 3
)

// play runs the game from the keyboard and mouse until the window is closed.
func play(g *game, win *window.Window) error {
	last, season := time.Now(), g.options.level
	for win.Poll() && !win.Pressed(window.KeyEscape) {
		now := time.Now()
		seconds := float32(min(now.Sub(last).Seconds(), longestStepSeconds))
		last = now
		if win.Pressed(window.KeyM) {
			g.hud.showPanel = !g.hud.showPanel
		}
		if win.Pressed(window.KeyF11) {
			win.SetFullscreen(!win.Fullscreen())
		}
		if win.Pressed(window.KeyL) && g.next == nil {
			season = (season + 1) % len(seasons)
			g.travel(&seasons[season])
		}
		if err := g.step(readControls(win, seconds), seconds); err != nil {
			return err
		}
		if err := g.r.Render(&g.frame); err != nil {
			return err
		}
	}
	return nil
}

func readControls(win *window.Window, seconds float32) controls {
	// A tap counts even if it was over within the frame.
	down := func(key window.Key) float32 {
		if win.Held(key) || win.Pressed(key) {
			return 1
		}
		return 0
	}
	c := controls{
		move:      mgl32.Vec2{down(window.KeyD) - down(window.KeyA), down(window.KeyW) - down(window.KeyS)},
		run:       win.Held(window.KeyLeftShift) || win.Held(window.KeyRightShift),
		turn:      (down(window.KeyRight) - down(window.KeyLeft)) * radiansPerSecond * seconds,
		tilt:      (down(window.KeyDown) - down(window.KeyUp)) * radiansPerSecond * seconds / 2,
		skipHours: down(window.KeyT) * skippedHoursPerSec * seconds,
		loadSteps: 1,
	}
	if win.Held(window.MouseLeft) || win.Held(window.MouseRight) {
		drag := win.Motion().Mul(radiansPerPixel)
		c.turn, c.tilt = c.turn+drag[0], c.tilt+drag[1]
	}
	return c
}
