package gltfbuild_test

import (
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/gltf"
	"github.com/plateau/plateau/internal/gltfbuild"
)

func TestCharacterIsASkinnedColumnThatFacesOutwards(t *testing.T) {
	for _, joints := range []int{1, 4, 300} {
		files := fstest.MapFS{"c.glb": {Data: gltfbuild.Character(joints, 16)}}
		doc, err := gltf.Read(t.Context(), files, "c.glb", gltf.Options{Strict: true})
		if err != nil {
			t.Fatal(err)
		}
		if len(doc.Images) != 2 || doc.Images[1].Pixels.Width != 16 || len(doc.Warnings) != 0 {
			t.Errorf("images %v, warnings %q", doc.Images, doc.Warnings)
		}
		if doc.Clips[0].Name != "Bend" || doc.Clips[1].Name != "Twist" || len(doc.Clips[1].Channels) != joints {
			t.Errorf("clips %v", doc.Clips)
		}
		var at mgl32.Vec3
		for i, node := range doc.Skins[0].Joints {
			at = at.Add(doc.Nodes[node].Rest.Translation)
			if doc.Nodes[node].Name != "joint"+strconv.Itoa(i) || doc.Skins[0].InverseBind[i].Point(at).Len() > 1e-4 {
				t.Fatalf("joint %d is %q, and is not bound at %v", i, doc.Nodes[node].Name, at)
			}
		}
		g, box := doc.Geometries[0], affine.NoBox
		for i := 0; i < len(g.Indices); i += 3 {
			a, b, c := g.Positions[g.Indices[i]], g.Positions[g.Indices[i+1]], g.Positions[g.Indices[i+2]]
			if b.Sub(a).Cross(c.Sub(a)).Dot(g.Normals[g.Indices[i]]) <= 0 {
				t.Fatalf("triangle %d faces away from its normal", i/3)
			}
			box.AddPoint(c)
		}
		if want := (affine.Box{Min: mgl32.Vec3{-0.2, 0, -0.2}, Max: mgl32.Vec3{0.2, 2, 0.2}}); box != want {
			t.Errorf("bounds %v, want %v", box, want)
		}
	}
}
