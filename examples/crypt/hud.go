package main

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/plateau/plateau/mempanel"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

const (
	keysHint      = "Click to walk  ·  Click a monster to strike  ·  Find the stairs"
	noticeSeconds = 3
)

var (
	opaque    = color.NRGBA{255, 255, 255, 255}
	parchment = color.NRGBA{238, 226, 200, 255}
	brass     = color.NRGBA{226, 180, 98, 255}
	crimson   = color.NRGBA{214, 44, 36, 255}
	pitch     = color.NRGBA{6, 5, 9, 255}
	unworn    = color.NRGBA{70, 66, 72, 255}
)

func faded(c color.NRGBA, alpha float32) color.NRGBA {
	c.A = uint8(float32(c.A) * alpha)
	return c
}

// The hud is all that is drawn over the world. Its measures are in pixels of a picture 720 high.
type hud struct {
	title, small *overlay.Font
	scale        float32
	panel        *mempanel.Panel
	showPanel    bool
	notice       string
	noticed      float32 // when

	canvas overlay.Canvas
	lists  [1]*overlay.List
	line   []byte
}

func (h *hud) load(scope vkmem.Scope, r *render3d.Renderer) (err error) {
	h.scale, h.lists[0], h.line = min(float32(r.Size().Y)/720, 4), &h.canvas.List, make([]byte, 0, 128)
	if h.title, err = overlay.NewFont(scope, overlay.FontConfig{Name: "title", SizePixels: max(28*h.scale, 4), Data: gosmallcaps.TTF}); err != nil {
		return err
	}
	if h.small, err = overlay.NewFont(scope, overlay.FontConfig{Name: "small", SizePixels: max(17*h.scale, 4), Data: gosmallcaps.TTF}); err != nil {
		return err
	}
	h.panel, err = mempanel.New(scope, r, mempanel.Config{Scale: max(h.scale, 0.6)})
	return err
}

func (h *hud) pixels(measure float32) int { return int(math.Round(float64(measure * h.scale))) }

func (h *hud) offset(from image.Point, x, y float32) image.Point {
	return from.Add(image.Pt(h.pixels(x), h.pixels(y)))
}

func (h *hud) around(centre image.Point, width, height float32) image.Rectangle {
	return image.Rectangle{h.offset(centre, -width/2, -height/2), h.offset(centre, width/2, height/2)}
}

func (h *hud) sprite(t tex.Texture, centre image.Point, side float32, tint color.NRGBA) {
	h.canvas.Image(t, h.around(centre, side, side), image.Rectangle{}, tint)
}

func (h *hud) text(words string) []byte { return append(h.line[:0], words...) }

// write draws text with a shadow, so that it reads against flames and daylight.
func (h *hud) write(font *overlay.Font, at image.Point, ink color.NRGBA, text []byte) {
	h.canvas.TextBytes(font, h.offset(at, 1.5, 1.5), faded(pitch, float32(ink.A)/255), text)
	h.canvas.TextBytes(font, at, ink, text)
}

func (h *hud) centred(font *overlay.Font, centre image.Point, ink color.NRGBA, text []byte) {
	h.write(font, centre.Sub(font.MeasureBytes(text).Div(2)), ink, text)
}

func (h *hud) bar(centre image.Point, width, height, share float32, fill color.NRGBA) {
	area := h.around(centre, width, height)
	h.canvas.Rect(area.Inset(-max(h.pixels(1.5), 1)), faded(pitch, 0.9))
	area.Max.X = area.Min.X + int(share*float32(area.Dx()))
	h.canvas.Rect(area, fill)
}

func (h *hud) draw(g *game) error {
	h.canvas.Reset()
	size := g.r.Size()
	h.drawFight(g, size)
	h.write(h.title, h.offset(image.Point{}, 26, 18), parchment, h.text(g.floor.name))
	h.write(h.small, h.offset(image.Point{}, 27, 54), brass, strconv.AppendInt(h.text("Floor "), int64(g.depth+1), 10))
	h.drawHero(g, h.offset(image.Pt(0, size.Y), 88, -84))
	h.drawMinimap(g, h.offset(image.Pt(size.X, 0), -24-minimapSide/2, 24+minimapSide/2))

	foot := h.offset(image.Pt(size.X/2, size.Y), 0, -30)
	if shown := ease(noticeSeconds, noticeSeconds-0.5, g.seconds-h.noticed); h.notice != "" && shown > 0 {
		h.centred(h.small, foot, faded(parchment, shown), h.text(h.notice))
	} else if g.depth == 0 {
		h.centred(h.small, foot, faded(parchment, 0.7), h.text(keysHint))
	}
	h.drawDark(g, size)
	if h.showPanel {
		h.panel.Draw(&h.canvas, h.offset(image.Point{}, 24, 84))
	}
	g.frame.Overlay, g.frame.TimePasses = h.lists[:], h.showPanel
	return h.canvas.Err()
}

// drawFight draws the health of the monsters, and the damage of the last blows.
func (h *hud) drawFight(g *game, size image.Point) {
	for i := range g.floor.horde {
		m := &g.floor.horde[i]
		if at, ok := g.onScreen(m.at.Add(up.Mul(2.45 * m.stature))); ok && m.alive() && m.awake {
			h.bar(image.Pt(int(at[0]), int(at[1])), 44*m.stature, 4, float32(m.health)/float32(m.maxHealth), crimson)
		}
	}
	if m := g.hovered; m != nil {
		top := h.offset(image.Pt(size.X/2, 0), 0, 34)
		h.bar(top, 250, 24, float32(m.health)/float32(m.maxHealth), color.NRGBA{130, 20, 18, 255})
		h.centred(h.small, top, parchment, h.text(m.name))
	}
	for _, b := range g.particles.bursts {
		age, ink := (g.seconds-b.born)/burstSeconds, color.NRGBA{255, 224, 120, 255}
		if b.onHero {
			ink = crimson
		}
		if at, ok := g.onScreen(b.at.Add(up.Mul(1.9 + 1.2*age))); ok && b.damage > 0 && age < 1 {
			h.centred(h.title, image.Pt(int(at[0]), int(at[1])), faded(ink, ease(1, 0.6, age)), strconv.AppendInt(h.line[:0], int64(b.damage), 10))
		}
	}
}

// drawHero draws an orb that drains with the hero's health, and a slot for each piece of armour.
func (h *hud) drawHero(g *game, centre image.Point) {
	const side = 124
	h.sprite(g.kit.orb, centre, side, color.NRGBA{60, 70, 80, 240})
	whole, full := h.canvas.Clip(), h.around(centre, side, 0.92*side)
	full.Min.Y = full.Max.Y - full.Dy()*g.hero.health/g.hero.maxHealth
	h.canvas.SetClip(full)
	h.sprite(g.kit.orb, centre, side, opaque)
	h.canvas.SetClip(whole)
	h.sprite(g.kit.bezel, centre, side, opaque)
	h.centred(h.title, centre, parchment, strconv.AppendInt(h.line[:0], int64(g.hero.health), 10))
	for piece, worn := range g.hero.wears {
		slot, tint := h.offset(centre, 96+58*float32(piece), 34), unworn
		if worn {
			tint = parchment
		}
		h.sprite(g.kit.disc, slot, 52, faded(pitch, 0.92))
		h.sprite(g.kit.bezel, slot, 54, opaque)
		h.sprite(g.kit.sprites.armour[piece], slot, 38, tint)
	}
}

const minimapSide = 168

// drawMinimap cuts the map to a disc, with triangles of its own.
func (h *hud) drawMinimap(g *game, centre image.Point) {
	const sides, radius = 40, 0.47
	l := &h.canvas.List
	l.Commands = append(l.Commands, overlay.Command{
		Texture: g.minimap.target, Clip: h.canvas.Clip(), FirstIndex: len(l.Indices), IndexCount: 3 * (sides - 2),
	})
	first := uint32(len(l.Vertices))
	for i := range uint32(sides) {
		out := ahead(2 * math.Pi * float32(i) / sides).Mul(radius)
		at := out.Mul(minimapSide * h.scale)
		l.Vertices = append(l.Vertices, overlay.Vertex{X: float32(centre.X) + at[0], Y: float32(centre.Y) + at[2], U: 0.5 + out[0], V: 0.5 + out[2], Color: opaque})
		if i >= 2 {
			l.Indices = append(l.Indices, first, first+i-1, first+i)
		}
	}
	h.sprite(g.kit.bezel, centre, minimapSide, opaque)
}

// drawDark covers the change from one floor to another.
func (h *hud) drawDark(g *game, size image.Point) {
	if g.dark == 0 {
		return
	}
	h.canvas.Rect(image.Rectangle{Max: size}, faded(pitch, g.dark*(2-g.dark)))
	if middle := size.Div(2); !g.hero.alive() {
		h.centred(h.title, middle, faded(crimson, g.dark), h.text("You have fallen"))
	} else if g.descending && g.next != nil {
		h.centred(h.title, middle, faded(parchment, g.dark), h.text(plans[g.next.index].name))
		h.bar(h.offset(middle, 0, 34), 300, 3, g.next.progress(), faded(brass, g.dark))
	}
}
