package main

import (
	"time"

	"github.com/plateau/plateau/window"
)

const longestStepSeconds = 0.2

// play runs the game from the mouse until the window is closed.
func play(g *game, win *window.Window) error {
	last := time.Now()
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
		if err := g.fitMemoryCap(); err != nil {
			return err
		}
		// A click counts even if it was over within the frame.
		if err := g.step(controls{win.Cursor(), win.Held(window.MouseLeft) || win.Pressed(window.MouseLeft)}, seconds); err != nil {
			return err
		}
		if err := g.r.Render(&g.frame); err != nil {
			return err
		}
	}
	return nil
}
