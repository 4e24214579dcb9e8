package mempanel

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/alloctest"
	devicemeter "github.com/plateau/plateau/internal/meter"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func TestBlockMap(t *testing.T) {
	r := rt.Open(t, render3d.Config{Width: width, Height: height, Samples: 1})
	var c overlay.Canvas
	frame := render3d.Frame{Overlay: []*overlay.List{&c.List}}
	p := rt.Must(New(r.Root(), r, Config{History: time.Nanosecond}))
	var textures []tex.Texture
	for range 48 {
		textures = append(textures, rt.Must(tex.New(r.Root(), tex.Pixels{Width: 512, Height: 512}, tex.Config{Name: "<b>bark</b>", NoMips: true})))
	}
	for i, texture := range textures {
		if i%4 > 0 {
			texture.Release()
		}
	}
	draw := func() {
		c.Reset()
		p.Draw(&c, image.Point{})
		rt.Check(t, c.Err())
	}
	draw()
	rt.Check(t, r.Render(&frame))
	rt.Check(t, r.Settle())
	draw()
	blocks := r.Root().Blocks() // A capture may add one.

	const top = margin - 2 + 3*(textRow+3) + len(meters)*meterRow + barHeight + 4 + 5*textRow + 2*sectionGap
	device, area := &p.history.snapshot.Device, image.Rect(left, top, right, top+mapRows*mapRow)
	got, want := pixelsOf(rt.Capture(t, r, &frame), area, palette[0])/barHeight, int((mapCells-2*device.Blocks)*device.Holders.Textures/device.ReservedBytes)
	if got < want*9/10 || got > want*11/10 || want < 30 {
		t.Errorf("textures take %d cells, want %d", got, want)
	}
	var largest int64
	for _, b := range blocks {
		largest = max(largest, b.LargestFreeBytes)
	}
	if p.history.blocks.largestFreeBytes != largest || p.history.blocks.sparsest.Pin.Bytes == 0 {
		t.Errorf("the largest free range is %d, want %d, and the sparsest block is %+v", p.history.blocks.largestFreeBytes, largest, p.history.blocks.sparsest)
	}

	t.Run("any name stays on its line, and allocates nothing", func(t *testing.T) {
		names := []string{"<b>bark</b>", "a\nb\x00\xff", strings.Repeat("W", 999), "ЖЩЮЯФШЫБДЛПЦЧЭЪЙжщюяфшыб", "ΩΨΦΣΠΞΛΘΔΓαβγδεζηθλμξπσω", "木🌲", ""}
		shown := func(name string) {
			p.history.blocks.sparsest.Pin = devicemeter.Range{Name: name}
			c.Reset()
			p.paint(&c, image.Point{}, true)
			rt.Check(t, c.Err())
		}
		for name, want := range map[string]string{names[0]: names[0], names[1]: "a?b?\ufffd"} {
			shown(name)
			if g := (painter{Panel: p}); string(g.name(&p.history.blocks.sparsest.Pin, image.Rect(0, 0, 200, 0))) != want || says(p, &c, want) != 1 {
				t.Errorf("%q is not shown as %q", name, want)
			}
		}
		i := 0
		alloctest.None(t, 4, 2*len(names), func() {
			draw()
			shown(names[max(i-3, 0)%len(names)])
			if i++; slices.ContainsFunc(c.Vertices, func(v overlay.Vertex) bool { return v.X < 0 || v.X > width || v.Y > height }) {
				t.Error("a name passes the panel's edge")
			}
			rt.Check(t, r.Render(&frame))
		})
	})
}
