package lighting_test

import (
	"bytes"
	"io"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// The saved bakes are never to change. Both are of a room from (10, 0, -1) to (13, 2, 1), whose unlit walls have
// wallColors. The volume has 3×2×2 probes, and was baked with a black partition at x = 12. The reflection
// probe was baked without it, from (11.25, 1.25, 0.125), and blends over 0.5 m.
var wallColors = [6]mgl32.Vec3{{0.8, 0.1, 0.1}, {0.1, 0.8, 0.1}, {0.1, 0.1, 0.8}, {0.8, 0.8, 0.1}, {0.8, 0.1, 0.8}, {0.1, 0.8, 0.8}} // at +X, -X, +Y, -Y, +Z and -Z

// wantSavedAgain requires that a bake which was loaded writes its file again, byte for byte.
func wantSavedAgain(t *testing.T, file string, save func(io.Writer) error) {
	t.Helper()
	var again bytes.Buffer
	if rt.Check(t, save(&again)); !bytes.Equal(again.Bytes(), rt.Must(os.ReadFile("testdata/"+file))) {
		t.Errorf("%s is not saved as it was loaded", file)
	}
}

// wantFacing checks the colour of a card at a position, in a world with no other light, as it is turned to a direction.
func wantFacing(t *testing.T, r *render3d.Renderer, config model.MaterialConfig, at, normal, want mgl32.Vec3) {
	t.Helper()
	scope, normal := r.NewScope("card"), normal.Normalize()
	defer scope.Release()
	card := rt.Place(scope, rt.Shape(scope, model.Quad(0.1, 0.1), config), 0, 0, 0)
	card.SetTransform(mgl32.Translate3D(at.Elem()).Mul4(mgl32.QuatBetweenVectors(mgl32.Vec3{0, 0, 1}, normal).Mat4()))
	frame := render3d.Frame{Camera: render3d.LookAt(at.Add(normal), at), ToneMap: render3d.NoToneMap}
	frame.Camera.OrthoHeight = 0.05
	if got := rt.Capture(t, r, &frame).RGBAAt(rt.Middle, rt.Middle); rt.Distance(got, rt.Encode(want)) > 3 {
		t.Errorf("at %v, facing %v, the light is {%.3f, %.3f, %.3f}, want %v", at, normal, rt.Decode(got.R), rt.Decode(got.G), rt.Decode(got.B), want)
	}
}

func TestASavedVolumeOfVersion1OpensWhole(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	wantSavedAgain(t, "volume-v1.probes", rt.Must(lighting.LoadProbeVolume(r.Root(), os.DirFS("testdata"), "volume-v1.probes")).Save)
	// Each row is a position, a normal, and the light that a white card had there when the file was saved.
	for _, c := range [][3]mgl32.Vec3{
		{{10.5, 0.5, -0.5}, {-1, 0, 0}, {0.198, 0.776, 0.209}},
		{{10.5, 1.5, 0.5}, {0, 1, 0}, {0.188, 0.195, 0.694}},
		{{11.5, 0.5, 0.5}, {0, 0, 1}, {0.638, 0.175, 0.558}},
		{{11.2, 1.3, -0.4}, {1, -2, -3}, {0.212, 0.591, 0.451}},
		{{11.8, 0.7, 0.2}, {0, 2, 1}, {0.292, 0.107, 0.624}}, // The partition hides the probes beyond it.
		{{12.2, 0.7, 0.2}, {0, 2, 1}, {0.361, 0.089, 0.539}},
		{{15, 1, 0}, {0, 0, 1}, {}},
	} {
		wantFacing(t, r, model.MaterialConfig{Roughness: 1}, c[0], c[1], c[2])
	}
}

func TestASavedReflectionProbeOfVersion1OpensWhole(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	wantSavedAgain(t, "reflection-v1.probes", rt.Must(lighting.LoadReflectionProbe(r.Root(), os.DirFS("testdata"), "reflection-v1.probes")).Save)
	mirror := model.MaterialConfig{Metallic: 1, Roughness: 0.01}
	for i, color := range wallColors {
		var towards mgl32.Vec3
		towards[i/2] = float32(1 - i%2*2)
		// The mirror is near a corner, where a wrong box or centre would show another wall.
		wantFacing(t, r, mirror, mgl32.Vec3{12.65, 0.3, -0.7}, towards, color)
	}
	wantFacing(t, r, mirror, mgl32.Vec3{13.27, 1, 0}, mgl32.Vec3{-1, 0, 0}, wallColors[1].Mul(0.5)) // halfway through the blend
	// These are the blurred levels, as they were when the file was saved.
	for roughness, want := range map[float32]mgl32.Vec3{0.29: {0.112, 0.73, 0.168}, 0.52: {0.184, 0.497, 0.413}, 0.76: {0.266, 0.392, 0.546}, 1: {0.319, 0.366, 0.591}} {
		wantFacing(t, r, model.MaterialConfig{Metallic: 1, Roughness: roughness}, mgl32.Vec3{11, 1, 0}, mgl32.Vec3{-3, 2, 1}, want)
	}
}
