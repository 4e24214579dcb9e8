package mempanel

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// says counts the places where a canvas has the glyphs of some text, in a row.
func says(p *Panel, c *overlay.Canvas, text string) (n int) {
	var wanted overlay.Canvas
	defer wanted.Reset()
	wanted.Text(p.font, image.Point{}, bright, text)
	same := func(a, b overlay.Vertex) bool { return a.U == b.U && a.V == b.V }
	// The first glyph of a figure is at a whole pixel, as here, so they share their phases too.
	for i := range len(c.Vertices) - len(wanted.Vertices) + 1 {
		if slices.EqualFunc(c.Vertices[i:i+len(wanted.Vertices)], wanted.Vertices, same) {
			n++
		}
	}
	return n
}

func pixelsOf(p rt.Picture, area image.Rectangle, c color.NRGBA) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if rt.Distance(p.RGBAAt(x, y), color.RGBA(c)) <= 2 {
				n++
			}
		}
	}
	return n
}

func TestPanel(t *testing.T) {
	r := rt.Open(t, render3d.Config{Width: width + 16, Height: height + 16})
	at, sky := image.Pt(8, 8), mgl32.Vec3{0.2, 0.4, 0.8}
	var c overlay.Canvas
	frame := render3d.Frame{Background: sky, Overlay: []*overlay.List{&c.List}, TimePasses: true}

	t.Run("it shows the renderer's own figures", func(t *testing.T) {
		scope := r.NewScope("level")
		defer scope.Release()
		p := rt.Must(New(scope, r, Config{History: time.Nanosecond}))
		rt.Must(tex.New(scope, tex.Pixels{Width: 2048, Height: 2048}, tex.Config{NoMips: true}))
		for range 5 {
			c.Reset()
			p.Draw(&c, at)
			rt.Check(t, r.Render(&frame))
		}
		c.Reset()
		var s vkmem.Snapshot
		rt.Check(t, r.Settle())
		r.Root().ReadSnapshot(&s)
		stats := r.Stats()
		p.Draw(&c, at)
		rt.Check(t, c.Err())
		texts := [][]byte{appendBytes(nil, s.Device.UsedBytes), appendBytes(nil, s.Device.Holders.Textures), []byte("retiring")}
		if r.Info().Timestamps {
			texts = append(texts, appendTime(nil, stats.Passes.Overlay))
		}
		for _, text := range texts {
			if says(p, &c, string(text)) == 0 {
				t.Errorf("it does not say %q", text)
			}
		}

		picture := rt.Capture(t, r, &frame)
		if got, want := picture.Count(sky), picture.Rect.Dx()*picture.Rect.Dy()-p.Size().X*p.Size().Y; got != want || len(c.Commands) > 2 {
			t.Errorf("%d commands leave %d pixels of the scene, want %d", len(c.Commands), got, want)
		}
		const barY = margin - 2 + 2*(textRow+3) + len(meters)*meterRow + sectionGap + barHeight/2
		got := pixelsOf(picture, image.Rect(left, barY, right, barY+1).Add(at), palette[0])
		if want := int((right - left) * s.Device.Holders.Textures / s.Device.ReservedBytes); got < want || got > want+1 || want < 10 {
			t.Errorf("textures take %d pixels of the bar, want %d", got, want)
		}
	})

	t.Run("a leak climbs", func(t *testing.T) {
		p := rt.Must(New(r.Root(), r, Config{}))
		for i := range int64(points) {
			p.history.meters[0].add(1000 + 10*i)
			p.history.meters[1].add(1000 + i%2)
		}
		c.Reset()
		p.paint(&c, at, true)
		picture := rt.Capture(t, r, &frame)
		filled := func(meter, x int) int {
			top := margin - 2 + textRow + 3 + meter*meterRow
			return pixelsOf(picture, image.Rect(x, top, x+1, top+meterRow).Add(at), mix(graphBackdrop, palette[meter], 0.2))
		}
		if from, to := filled(0, graphLeft+4), filled(0, graphRight-4); to < from+10 {
			t.Errorf("a climbing meter goes from %d pixels to %d", from, to)
		}
		if from, to := filled(1, graphLeft+4), filled(1, graphRight-4); from < 5 || to < from-1 || to > from+1 {
			t.Errorf("a steady meter goes from %d pixels to %d", from, to)
		}
	})

	t.Run("neither it nor the renderer takes memory as its graphs fill", func(t *testing.T) {
		p := rt.Must(New(r.Root(), r, Config{}))
		rt.Check(t, r.Trim())
		c = overlay.Canvas{}
		const warmUp = 4
		var before, after vkmem.Snapshot
		r.Root().ReadSnapshot(&before)
		frames, first := 0, 0
		alloctest.None(t, warmUp, points, func() {
			for i := range meters {
				p.history.meters[i].add(int64(frames))
			}
			p.history.frames.add(int64(frames))
			c.Reset()
			p.paint(&c, at, true)
			rt.Check(t, r.Render(&frame))
			if frames++; frames == warmUp {
				first = len(c.Vertices)
				r.Root().ReadSnapshot(&before)
			}
		})
		r.Root().ReadSnapshot(&after)
		if was, is := before.Device.Holders.Instances, after.Device.Holders.Instances; is != was || len(c.Vertices) < 2*first {
			t.Errorf("from %d vertices to %d, the frames' data went from %d bytes to %d", first, len(c.Vertices), was, is)
		}
	})

	t.Run("what cannot be read is unavailable", func(t *testing.T) {
		p := rt.Must(New(r.Root(), r, Config{}))
		c.Reset()
		p.paint(&c, at, false)
		// They are the C heap, the callbacks, the footprint, the frame and the passes.
		if n := says(p, &c, unavailable); n != 5 || says(p, &c, "0.00 ms") > 0 {
			t.Errorf("%d figures are unavailable", n)
		}
		p.history.snapshot.CHeapBytes = known(0)
		c.Reset()
		p.paint(&c, at, false)
		if n := says(p, &c, unavailable); n != 4 {
			t.Errorf("with a C heap, %d figures are unavailable", n)
		}
	})

	t.Run("no frame after the first allocates, whatever figures appear", func(t *testing.T) {
		p, random := rt.Must(New(r.Root(), r, Config{History: time.Millisecond})), rand.New(rand.NewPCG(1, 2))
		defer p.Release()
		var fresh overlay.Canvas
		p.Draw(&fresh, image.Point{}) // the canvas grows here
		i := 0
		alloctest.None(t, 0, 64, func() {
			fresh.Reset()
			p.Draw(&fresh, image.Point{})
			p.history.snapshot.Device.Holders.Other = random.Int64() >> i * int64(i%3-1)
			p.history.snapshot.CHeapBytes.Available, p.history.stats.Passes.Scene = i%2 == 0, time.Duration(i%5*i*i*i)
			p.history.frames.add(random.Int64N(1e8))
			for k := range points * len(meters) {
				p.history.meters[k%len(meters)].add(random.Int64N(1e9))
			}
			fresh.Reset()
			p.paint(&fresh, image.Point{}, i%2 == 0)
			i++
		})
	})

	t.Run("it keeps within its size at any scale", func(t *testing.T) {
		for _, scale := range []float32{0.5, 1.25, 2, 2.25, 8} {
			p := rt.Must(New(r.Root(), r, Config{Scale: scale}))
			c.Reset()
			p.Draw(&c, image.Point{})
			rt.Check(t, c.Err())
			outside := func(v overlay.Vertex) bool {
				return v.X < 0 || v.Y < 0 || v.X > float32(p.Size().X) || v.Y > float32(p.Size().Y)
			}
			if slices.ContainsFunc(c.Vertices, outside) || p.Size().X != int(width*scale) {
				t.Errorf("at %g it passes %v", scale, p.Size())
			}
			p.Release()
			c.Reset()
			if p.Draw(&c, at); len(c.Commands) > 0 {
				t.Error("a released panel draws")
			}
		}
		for _, config := range []Config{{Scale: -1}, {Scale: 9}, {History: -1}} {
			if _, err := New(r.Root(), r, config); err == nil {
				t.Errorf("%+v is accepted", config)
			}
		}
	})
}
