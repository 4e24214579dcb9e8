package main

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gltfbuild"
)

func TestEveryLightOfAFileCastsWithShadows(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ kind, flags string }{{"point", ""}, {"spot", ""}, {"directional", ""}, {"directional", "-sun 0,0,-1,1"}} {
		// A second card lies between the light and the first, out of the camera's sight.
		f, light := card(gltfbuild.Matte(1, 1, 1)), gltfbuild.Light{Type: c.kind, Intensity: new(float32(40))}
		if c.kind == "spot" {
			light.Spot = &gltfbuild.Spot{}
		}
		f.AddNode(gltfbuild.Node{Mesh: new(0), Translation: mgl32.Vec3{3, 0, 3}})
		f.AddLight(light, gltfbuild.Node{Translation: mgl32.Vec3{5, 0, 5}, Rotation: gltfbuild.Turn(math.Pi/4, mgl32.Vec3{0, 1, 0})})
		lit, shaded := shoot(t, f, headOn+"-lights "+c.flags).RGBAAt(16, 16), shoot(t, f, headOn+"-lights -shadows "+c.flags).RGBAAt(16, 16)
		if lit.G < 50 || shaded != blackPixel {
			t.Errorf("%v: the card is %v, and %v with -shadows", c, lit, shaded)
		}
	}
}
