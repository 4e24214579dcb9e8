package main

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/plateau/plateau/mempanel"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const keysHint = "WASD walk  ·  Shift run  ·  drag or arrows look  ·  T time  ·  L travel  ·  M memory"

var (
	ink   = color.NRGBA{255, 252, 242, 255}
	shade = color.NRGBA{10, 16, 28, 170}
	amber = color.NRGBA{245, 178, 60, 255}
)

// The hud is all that is drawn over the world.
type hud struct {
	title, small *overlay.Font
	panel        *mempanel.Panel
	showPanel    bool
	canvas       overlay.Canvas
	lists        [1]*overlay.List
	line         []byte
}

func (h *hud) load(scope vkmem.Scope, r *render3d.Renderer, o options) (err error) {
	scale := min(max(float32(r.Size().Y)/720, 0.6), 4)
	if h.title, err = overlay.NewFont(scope, overlay.FontConfig{Name: "title", SizePixels: 26 * scale}); err != nil {
		return err
	}
	if h.small, err = overlay.NewFont(scope, overlay.FontConfig{Name: "small", SizePixels: 15 * scale}); err != nil {
		return err
	}
	for i := range seasons {
		if err = h.title.Preload(seasons[i].name); err != nil {
			return err
		}
	}
	if err = h.small.Preload("0123456789:"); err != nil {
		return err
	}
	h.showPanel, h.lists[0], h.line = o.panel, &h.canvas.List, make([]byte, 0, 128)
	h.panel, err = mempanel.New(scope, r, mempanel.Config{Scale: scale})
	return err
}

func (h *hud) draw(g *game) error {
	h.canvas.Reset()
	size, margin := g.r.Size(), h.small.LineHeight()
	h.write(h.title, image.Pt(margin, margin*2/3), append(h.line[:0], g.level.name...))

	minutes := int(g.hour * 60)
	line := append(h.line[:0], byte('0'+minutes/600), byte('0'+minutes/60%10), ':', byte('0'+minutes%60/10), byte('0'+minutes%10))
	fromCamp := g.hiker.at.Sub(g.level.site)
	line = strconv.AppendInt(append(line, "  ·  "...), int64(math.Hypot(fromCamp[0], fromCamp[2])), 10)
	h.write(h.small, image.Pt(margin, margin*2/3+h.title.LineHeight()), append(line, " m from camp"...))

	if hint := h.small.Measure(keysHint); hint.X < size.X {
		h.write(h.small, image.Pt((size.X-hint.X)/2, size.Y-hint.Y-margin*2/3), append(h.line[:0], keysHint...))
	}
	if g.next != nil {
		h.drawLoading(g.next, size)
	}
	if h.showPanel {
		h.panel.Draw(&h.canvas, image.Pt(size.X-h.panel.Size().X-margin/2, margin/2))
	}
	g.frame.Overlay, g.frame.TimePasses = h.lists[:], h.showPanel
	return h.canvas.Err()
}

// write draws text with a shadow, so that it reads against sky and snow.
func (h *hud) write(font *overlay.Font, at image.Point, text []byte) {
	h.canvas.TextBytes(font, at.Add(image.Pt(1, 1)), shade, text)
	h.canvas.TextBytes(font, at, ink, text)
}

func (h *hud) drawLoading(next *level, size image.Point) {
	h.canvas.Rect(image.Rectangle{Max: size}, color.NRGBA{10, 16, 28, 225})
	name := h.title.Measure(next.name)
	h.canvas.Text(h.title, image.Pt((size.X-name.X)/2, size.Y/2-name.Y*3/2), ink, next.name)
	bar := image.Rect(size.X/4, size.Y/2, size.X*3/4, size.Y/2+name.Y/4)
	h.canvas.Rect(bar, color.NRGBA{255, 255, 255, 30})
	bar.Max.X = bar.Min.X + int(next.progress()*float32(bar.Dx()))
	h.canvas.Rect(bar, amber)
}
