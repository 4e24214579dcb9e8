package main

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
)

func TestBounceTintsWallsNearAndFarOnWideGround(t *testing.T) {
	t.Chdir(t.TempDir())
	defer func(probes float32, count int) { bounceProbes, bounces = probes, count }(bounceProbes, bounces)
	bounceProbes, bounces = 40, 2

	// White walls stand on red ground, 40 m wide. The far one is outside the fine volume, and only the sun shines.
	f := card(gltfbuild.Matte(1, 1, 1))
	f.AddNode(gltfbuild.Node{Mesh: new(0), Translation: mgl32.Vec3{8, 0, -12}, Scale: mgl32.Vec3{3, 1, 1}})
	ground := f.Quad()
	ground.Material = new(f.AddMaterial(gltfbuild.Matte(1, 0, 0)))
	f.AddNode(gltfbuild.Node{
		Mesh: new(f.AddMesh(ground)), Translation: mgl32.Vec3{0, -1, 0}, Scale: mgl32.Vec3{20, 20, 1}, Rotation: gltfbuild.Turn(-math.Pi/2, mgl32.Vec3{1, 0, 0}),
	})
	const flags = "-eye 0,0,3 -target 0,0,0 -fov 90 -tonemap none -sun 0,1,0,2 "
	direct, bounced := shoot(t, f, flags), shoot(t, f, flags+"-bounce")
	for wall, x := range map[string]int{"near": 16, "far": 24} {
		if without, with := direct.RGBAAt(x, 15), bounced.RGBAAt(x, 15); without != blackPixel || with.R < 100 || with.G > with.R/3 {
			t.Errorf("the %s wall is %v, and %v with -bounce", wall, without, with)
		}
	}
}
