package main

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
)

func TestAmbientReplacesTheStudioAndAODimsACorner(t *testing.T) {
	t.Chdir(t.TempDir())
	// A second card stands out from the right edge of the first.
	f := card(gltfbuild.Matte(1, 1, 1))
	f.AddNode(gltfbuild.Node{Mesh: new(0), Translation: mgl32.Vec3{1, 0, 0}, Rotation: gltfbuild.Turn(-math.Pi/2, mgl32.Vec3{0, 1, 0})})
	const flags = headOn + "-tonemap none -ambient 0.5,0,0.2 "
	open, occluded := shoot(t, f, flags), shoot(t, f, flags+"-ao 1")
	open.want(10, 16, color.RGBA{188, 0, 124, 255})
	open.want(23, 16, color.RGBA{188, 0, 124, 255})
	occluded.want(10, 16, open.RGBAAt(10, 16))
	if corner := occluded.RGBAAt(23, 16); corner.R > 175 || corner.R < 100 {
		t.Errorf("the corner is %v with -ao", corner)
	}
	for _, bad := range [][]string{{"-ambient", "1,-1,1"}, {"-ambient", "1,1"}, {"-ambient", "NaN,1,1"}, {"-ao", "-1"}, {"-ao", "NaN"}, {"-ao", "far"}} {
		wantExit(t, 2, slices.Concat([]string{"render", "model.glb"}, bad)...)
	}
}
