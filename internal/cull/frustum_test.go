package cull

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

var (
	nan = float32(math.NaN())
	inf = float32(math.Inf(1))
)

// perspective looks down -z. The depth it gives is a + b/distance.
func perspective(fovDegrees, aspect, a, b float32) mgl32.Mat4 {
	f := float32(1 / math.Tan(float64(fovDegrees)*math.Pi/360))
	return mgl32.Mat4{0: f / aspect, 5: -f, 10: -a, 11: -1, 14: b}
}

func finitePerspective(fovDegrees, aspect, near, far float32) mgl32.Mat4 {
	return perspective(fovDegrees, aspect, far/(far-near), -far*near/(far-near))
}

func sphere(x, y, z, radius float32) Sphere { return Sphere{mgl32.Vec3{x, y, z}, radius} }

func TestEveryKindOfProjectionHasItsSixSides(t *testing.T) {
	// Each view starts at a distance of 1, and is 20 wide and high at a distance of 10.
	for name, view := range map[string]struct {
		clip    mgl32.Mat4
		slope   float32 // of the sides: how far beyond one a unit sphere's centre can be
		endless bool
	}{
		"perspective":       {finitePerspective(90, 1, 1, 100), math.Sqrt2, false},
		"reversed":          {finitePerspective(90, 1, 100, 1), math.Sqrt2, false},
		"infinite":          {perspective(90, 1, 1, -1), math.Sqrt2, true},
		"reversed infinite": {perspective(90, 1, 0, 1), math.Sqrt2, true},
		"orthographic":      {mgl32.Mat4{0: 0.1, 5: -0.1, 10: -1.0 / 99, 14: -1.0 / 99, 15: 1}, 1, false},
	} {
		for _, eye := range []mgl32.Vec3{{}, {1e6, -1e6, 1e6}} {
			var f Frustum
			f.Set(&view.clip, eye)
			in, out := 10+view.slope-0.1, 10+view.slope+0.1
			for s, want := range map[Sphere]bool{
				sphere(0, 0, -10, 0): true, sphere(0, 0, 50, 1): false, sphere(0, 0, 50, 60): true,
				sphere(in, 0, -10, 1): true, sphere(out, 0, -10, 1): false,
				sphere(-in, 0, -10, 1): true, sphere(-out, 0, -10, 1): false,
				sphere(0, in, -10, 1): true, sphere(0, out, -10, 1): false,
				sphere(0, -in, -10, 1): true, sphere(0, -out, -10, 1): false,
				sphere(0, 0, -0.5, 0.6): true, sphere(0, 0, -0.5, 0.4): false,
				sphere(0, 0, -101, 1.1): true, sphere(0, 0, -101, 0.9): view.endless,
				sphere(0, 0, -1e30, 1): view.endless,
			} {
				if got := f.Touches(Sphere{s.Centre.Add(eye), s.Radius}); got != want {
					t.Errorf("%s from %v: Touches(%v) = %v", name, eye, s, got)
				}
			}
		}
	}
}

func TestBoxIsJudgedByItsInnermostCorner(t *testing.T) {
	clip := finitePerspective(90, 1, 1, 100)
	var f Frustum
	f.Set(&clip, mgl32.Vec3{1000, 0, 0})
	box := func(x0, x1, z0, z1 float32) affine.Box {
		return affine.Box{Min: mgl32.Vec3{x0, -1, z0}, Max: mgl32.Vec3{x1, 1, z1}}
	}
	for b, want := range map[affine.Box]bool{
		box(1009, 1020, -10, -5): true, box(1011, 1020, -10, -5): false,
		box(980, 991, -10, -5): true, box(980, 989, -10, -5): false,
		box(0, 2000, -500, 500): true, box(0, 2000, -500, -101): false, box(0, 2000, -0.9, 500): false,
		box(-inf, inf, -inf, inf): true, affine.NoBox: false,
	} {
		if got := f.TouchesBox(&b); got != want {
			t.Errorf("TouchesBox(%v) = %v", b, got)
		}
	}
}

var invalidSpheres = []Sphere{
	sphere(nan, 0, 0, 1), sphere(0, inf, 0, 1), sphere(0, 0, -inf, 1),
	sphere(0, 0, 0, nan), sphere(0, 0, 0, inf), sphere(0, 0, 0, -1e-9),
}

func TestWhatIsNotFiniteTouchesNothing(t *testing.T) {
	var f Frustum
	for _, s := range invalidSpheres {
		if f.Touches(s) {
			t.Errorf("Touches(%v)", s)
		}
	}
	clip := finitePerspective(90, 1, 1, 100)
	f.Set(&clip, mgl32.Vec3{inf, 0, 0})
	if f.Touches(sphere(0, 0, -10, 1e30)) {
		t.Error("an infinite eye sees something")
	}
	clip[0] = nan
	f.Set(&clip, mgl32.Vec3{})
	if f.Touches(sphere(0, 0, -10, 1e30)) {
		t.Error("a NaN matrix sees something")
	}
}
