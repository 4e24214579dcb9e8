package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
)

func TestHideTakesEveryNodeOfANameAndThoseBeneath(t *testing.T) {
	t.Chdir(t.TempDir())
	f := card(unlitRed)
	f.Nodes[0].Name = "door"
	f.AddNode(gltfbuild.Node{Name: "door", Mesh: new(0)})
	f.AddChild(f.AddNode(gltfbuild.Node{Name: "wall"}), gltfbuild.Node{Mesh: new(0)})
	f.AddNode(gltfbuild.Node{Name: "roof", Mesh: new(0), Translation: mgl32.Vec3{0, 2, 0}})
	picture := shoot(t, f, headOn+"-tonemap none -hide door -hide wall")
	if middle, top := picture.RGBAAt(16, 16), picture.RGBAAt(16, 2); middle != bluePixel || top != redPixel {
		t.Errorf("the middle is %v and the top %v", middle, top)
	}
	wantExit(t, 2, "render", "model.glb", "-hide", "window")
}
