package stream_test

import (
	"context"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/vkmem"
)

var (
	check = rendertest.Check

	black, white     = mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	red, green, blue = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
)

// A world is a renderer, a scope, and something to stream in it.
type world struct {
	t     *testing.T
	r     *render3d.Renderer
	scope vkmem.Scope
	tile  model.Model // an unlit white box, a metre square and thin
	white model.Material
}

func newWorld(t *testing.T) *world {
	w := &world{t: t, r: rendertest.Open(t, render3d.Config{})}
	w.scope = w.r.NewScope("valley")
	w.tile = w.shape(model.Box(1, 0.1, 1), white)
	w.white = rendertest.Must(model.NewMaterial(w.scope, model.MaterialConfig{Terrain: true, Unlit: true}))
	return w
}

func (w *world) shape(g model.Geometry, colour mgl32.Vec3) model.Model {
	return rendertest.Shape(w.scope, g, model.MaterialConfig{Unlit: true, BaseColor: colour.Vec4(1)})
}

func (w *world) layer(config stream.Config) stream.Layer {
	if config.Models == nil {
		config.Models = []model.Model{w.tile}
	}
	return rendertest.Must(stream.NewLayer(w.scope, config))
}

func (w *world) terrain(config stream.TerrainConfig) stream.Terrain {
	if !config.Material.Valid() {
		config.Material = w.white
	}
	return rendertest.Must(stream.NewTerrain(w.scope, config))
}

func (w *world) read(s *vkmem.Snapshot) {
	check(w.t, w.r.Settle())
	w.r.Root().ReadSnapshot(s)
}

func (w *world) draw(f render3d.Frame) rendertest.Picture {
	w.t.Helper()
	return rendertest.Capture(w.t, w.r, &f)
}

// fromAbove is a map of the square around centre, with +X to the right and +Z down.
func fromAbove(centre mgl32.Vec3, side float32) render3d.Frame {
	f := rendertest.Flat()
	f.Camera = render3d.Camera{Position: centre.Add(mgl32.Vec3{0, 100, 0}), Direction: mgl32.Vec3{0, -1, 0}, OrthoHeight: side}
	return f
}

// streaming is what layers and terrains share.
type streaming interface {
	Update(mgl32.Vec3) error
	Wait(context.Context) error
	Stats() stream.Stats
}

func settle(t *testing.T, s streaming, focus mgl32.Vec3) {
	t.Helper()
	check(t, s.Update(focus))
	check(t, s.Wait(t.Context()))
}
