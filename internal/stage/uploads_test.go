package stage_test

import (
	"bytes"
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

// eventually calls done until it reports true. The limit only ends a test that would never pass.
func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never %s", what)
		}
	}
}

func TestUploadsArePaced(t *testing.T) {
	const budget, side = 16 << 10, 256
	r := rt.Open(t, render3d.Config{UploadBytesPerFrame: budget})
	doc := rt.Must(model.Decode(t.Context(), cardFile(side, redTexel), "card.glb"))
	queued := func() int64 { return read(r).Device.QueuedUploadBytes }

	t.Run("a frame sends its budget, and draws a model only when all is in", func(t *testing.T) {
		level, other := r.NewScope("level"), r.NewScope("other")
		defer level.Release()
		defer other.Release()
		m := rt.Must(model.Upload(level.NewScope("room"), doc))
		if _, most := m.Bounds(); most != (mgl32.Vec3{1, 1, 0}) {
			t.Errorf("while pending, it reaches %v", most)
		}
		rt.Place(level, m, 0, 0, 0)
		if pending := level.PendingBytes(); pending < side*side*4/2 || pending != queued() || other.PendingBytes() != 0 {
			t.Errorf("%d of %d bytes are pending, and %d in another scope", pending, queued(), other.PendingBytes())
		}
		for before := queued(); before > 0; before = queued() {
			p := rt.Capture(t, r, new(rt.Flat()))
			// A texture goes by whole rows.
			if sent := before - queued(); sent < min(before, budget-4*side) || sent > budget+4*side {
				t.Fatalf("a frame sent %d of %d bytes", sent, before)
			}
			if drawn := p.Count(black) == 0 && p.Count(red) == rt.Side*rt.Side; drawn != (queued() == 0) || !drawn && p.Count(black) != rt.Side*rt.Side {
				t.Fatalf("with %d bytes to go, %d pixels are red and %d black", queued(), p.Count(red), p.Count(black))
			}
		}
	})
	t.Run("a material waits for its texture", func(t *testing.T) {
		level := r.NewScope("level")
		defer level.Release()
		texture := rt.Must(tex.Upload(level, rt.Must(tex.FromImage(gltfbuild.Checker(side, 1, greenTexel, greenTexel))), tex.Config{}))
		rt.Place(level, card(level, texture), 0, 0, 0)
		rt.Capture(t, r, new(rt.Flat()))
		if r.Stats().Draws != 0 {
			t.Error("it was drawn too soon")
		}
		rt.Check(t, r.Settle())
		wantFilled(t, r, green)
	})
	t.Run("releasing cancels, and those behind go on", func(t *testing.T) {
		before, level := settled(t, r), r.NewScope("level")
		started, waiting := rt.Must(model.Upload(level, doc)), rt.Must(model.Upload(level, doc))
		rt.Place(level, rt.Must(model.Upload(level, rt.Must(model.Decode(t.Context(), cardFile(8, greenTexel), "card.glb")))), 0, 0, 0)
		wantFilled(t, r, black)
		waiting.Release()
		started.Release()
		if pending := level.PendingBytes(); pending > budget {
			t.Errorf("%d bytes are still pending", pending)
		}
		wantFilled(t, r, green)
		rt.Must(model.Upload(level, doc))
		if level.Release(); queued() != 0 {
			t.Errorf("%d bytes are queued for a released scope", queued())
		}
		if after := settled(t, r); after != before {
			t.Errorf("the meters went from %+v to %+v", before, after)
		}
	})
	t.Run("uploads and releases drain with no frames", func(t *testing.T) {
		textures, level := read(r).Device.Holders.Textures, r.NewScope("level")
		rt.Place(level, rt.Must(model.Upload(level, doc)), 0, 0, 0)
		eventually(t, "uploaded", func() bool { return level.PendingBytes() == 0 })
		wantFilled(t, r, red)

		rt.Must(model.Load(level, cardFile(side, redTexel), "card.glb"))
		level.Release()
		eventually(t, "freed", func() bool {
			r.NewScope("any creation or release polls").Release()
			d := read(r).Device
			return d.Holders.Retiring == 0 && d.StagingInUseBytes == 0 && d.Holders.Textures == textures
		})
	})
}

func TestDataLargerThanTheStagingRingArrivesWhole(t *testing.T) {
	const ringBytes, side = 1 << 20, 1024
	r := rt.Open(t, render3d.Config{StagingBytes: ringBytes})
	squares := gltfbuild.Checker(side, 16, redTexel, greenTexel)
	wantSquares := func(t *testing.T, g model.Geometry, texture tex.Texture) {
		t.Helper()
		level := r.NewScope("level")
		defer level.Release()
		rt.Place(level, rt.Shape(level, g, model.MaterialConfig{Unlit: true, BaseColorMap: texture}), 0, 0, 0)
		rt.Check(t, r.Settle())
		p := rt.Capture(t, r, new(rt.Flat()))
		for i := range 16 * 16 {
			p.Want(i%16*4+1, i/16*4+2, [2]mgl32.Vec3{red, green}[(i+i/16)%2])
		}
		if d := read(r).Device; d.Holders.Staging > ringBytes {
			t.Errorf("staging has grown to %d bytes", d.Holders.Staging)
		}
	}
	made := rt.Must(tex.New(r.Root(), tex.Pixels{Width: side, Height: side, Data: squares.Pix}, tex.Config{}))
	t.Run("New", func(t *testing.T) { wantSquares(t, model.Quad(2, 2), made) })
	t.Run("Upload", func(t *testing.T) {
		wantSquares(t, model.Quad(2, 2), rt.Must(tex.Upload(r.Root(), rt.Must(tex.FromImage(squares)), tex.Config{})))
	})
	t.Run("Update", func(t *testing.T) {
		texture := rt.Must(tex.New(r.Root(), tex.Pixels{Width: side, Height: side, Data: bytes.Repeat([]byte{9}, len(squares.Pix))}, tex.Config{}))
		rt.Check(t, texture.Update(0, image.Rect(0, 0, side, side), squares.Pix))
		wantSquares(t, model.Quad(2, 2), texture)
	})
	t.Run("a mesh, with indices beyond 16 bits", func(t *testing.T) {
		const unused = 70_000
		g := model.Quad(2, 2)
		g.Positions, g.UVs, g.Normals = append(make([]mgl32.Vec3, unused), g.Positions...), append(make([]mgl32.Vec2, unused), g.UVs...), nil
		for i := range g.Indices {
			g.Indices[i] += unused
		}
		wantSquares(t, g, made)
	})
}
