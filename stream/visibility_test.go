package stream_test

import (
	"context"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/stream"
)

func TestALayerLeavesOutHiddenNodes(t *testing.T) {
	var f gltfbuild.File
	quad := f.Quad()
	quad.Material = new(f.AddMaterial(gltfbuild.Unlit(1, 1, 1, 1)))
	node := gltfbuild.Node{Mesh: new(f.AddMesh(quad)), Rotation: gltfbuild.Turn(mgl32.DegToRad(-90), red)}
	f.AddNode(node)
	node.Translation, node.Extensions.Visibility = mgl32.Vec3{3, 0, 0}, &gltfbuild.Visibility{}
	f.AddNode(node)

	w := newWorld(t)
	m := must(model.Load(w.scope, fstest.MapFS{"m.glb": {Data: f.GLB()}}, "m.glb"))
	l := w.layer(stream.Config{Models: []model.Model{m}, CellSize: 4, Radius: 1, Fill: func(_ context.Context, c stream.Cell, out *stream.Batch) error {
		if c == (stream.Cell{}) {
			out.Add(stream.Instance{})
		}
		return nil
	}})
	settle(t, l, black)
	if got := w.draw(fromAbove(black, 8)).Count(white); got != 4*tilePixels {
		t.Errorf("%d pixels are drawn, want %d", got, 4*tilePixels)
	}
}
