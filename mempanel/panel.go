// Package mempanel draws a ready-made panel of a renderer's memory and frame times: each meter over
// time, what holds the device's memory and where it lies, the time from frame to frame, and
// the device's time in each pass.
//
// It allocates nothing in a frame, so it does not disturb the graphs that it shows.
package mempanel

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"time"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// Config configures a panel. A zero field takes the default given beside it.
type Config struct {
	Scale   float32       // pixels for each of the panel's own, from 0.5 to 8, for a dense display; 1
	History time.Duration // how far back the graphs of the meters go; a minute
}

// A Panel belongs to the goroutine that drives its renderer.
type Panel struct {
	renderer *render3d.Renderer
	font     *overlay.Font
	scale    float32
	history  history
	text     []byte // kept for its storage
}

// New makes a panel for a renderer. Its one resource is a font, which scope owns.
func New(scope vkmem.Scope, r *render3d.Renderer, config Config) (*Panel, error) {
	p := &Panel{renderer: r, scale: cmp.Or(config.Scale, 1), text: make([]byte, 0, 128)}
	p.history.span = cmp.Or(config.History, time.Minute)
	switch {
	case r == nil:
		return nil, errors.New("mempanel: there is no renderer")
	case !(p.scale >= 0.5 && p.scale <= 8):
		return nil, fmt.Errorf("mempanel: the scale is %g, and must be from 0.5 to 8", p.scale)
	case p.history.span < 0:
		return nil, fmt.Errorf("mempanel: the history is %v", p.history.span)
	}
	size := fontSize * p.scale
	font, err := overlay.NewFont(scope, overlay.FontConfig{Name: "memory panel", SizePixels: size, Data: gomedium.TTF, AtlasSide: int(26 * max(size, fontSize))})
	if err == nil {
		err = font.Preload(alphabet)
	}
	if err != nil {
		font.Release()
		return nil, fmt.Errorf("mempanel: %w", err)
	}
	p.font = font
	return p, nil
}

// Size is the room that the panel takes, in pixels. It never changes.
func (p *Panel) Size() image.Point { return image.Pt(p.pixels(width), p.pixels(height)) }

// Draw adds the panel to a canvas with its top left corner at a point. Call it once a frame: it
// reads the meters when they are due, and takes the time between calls as the frame time. The times
// of the passes need render3d.Frame.TimePasses. A released panel draws nothing.
func (p *Panel) Draw(c *overlay.Canvas, at image.Point) {
	if !p.font.Valid() {
		return
	}
	if now := time.Now(); p.history.frame(now) {
		p.renderer.Root().ReadSnapshot(&p.history.snapshot)
		p.history.blocks.read(p.renderer.Root(), &p.history.snapshot.Device)
		p.history.record(now, p.renderer.Stats())
	}
	p.paint(c, at, p.renderer.Info().Timestamps)
}

// Release frees the panel's font. Releasing a nil or released Panel does nothing.
func (p *Panel) Release() {
	if p != nil {
		p.font.Release()
	}
}
