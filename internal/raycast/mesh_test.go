package raycast

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
)

func TestTheHierarchyFindsWhatTestingEveryTriangleDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(size float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(size)
	}
	g := asset.Geometry{Targets: make([]asset.Target, 1)}
	for i := range uint16(400) {
		centre := point(4)
		for range 3 {
			g.Positions, g.Targets[0].Positions = append(g.Positions, centre.Add(point(1))), append(g.Targets[0].Positions, point(1))
			g.Joints[0], g.Weights[0] = append(g.Joints[0], [4]uint16{i % 3, 3}), append(g.Weights[0], mgl32.Vec4{0.8, 0.2})
		}
	}
	var joints []affine.Matrix
	for range 4 {
		joints = append(joints, affine.Compose(point(2), mgl32.QuatRotate(1, point(1).Normalize()), mgl32.Vec3{1, 1.5, 1}))
	}
	m, surface := NewMesh(&g), Surface{Faces: Front}
	for _, pose := range []Pose{{}, {Weights: []float32{-2}}, {Joints: joints}, {Weights: []float32{1}, Joints: joints, Then: &joints[0]}} {
		hits := 0
		for range 200 {
			ray := NewRay(affine.Wide(point(4)), affine.Wide(point(1)), 0, 100)
			want := ray
			for i := uint32(0); i < uint32(len(g.Positions)); i += 3 {
				if at, _, ok := want.Triangle(&[3]mgl32.Vec3{m.Position(i, &pose), m.Position(i+1, &pose), m.Position(i+2, &pose)}, Front); ok {
					want.Far = at
				}
			}
			if _, ok := m.Cast(&ray, &pose, &surface); ray.Far != want.Far {
				t.Fatalf("in pose %v the ray ends at %g, want %g", pose, ray.Far, want.Far)
			} else if ok {
				hits++
			}
		}
		if hits < 20 {
			t.Errorf("only %d rays hit", hits)
		}
	}
}

func TestNoRaySlipsThroughAnEdgeOrAVertex(t *testing.T) {
	const n = 9
	var g asset.Geometry
	for i := range uint32(n * n) {
		if g.Positions = append(g.Positions, mgl32.Vec3{0.1 * float32(i%n), 0, 0.1 * float32(i/n)}); i%n > 0 && i/n > 0 {
			g.Indices = append(g.Indices, i-n-1, i-1, i, i-n-1, i, i-n)
		}
	}
	m := NewMesh(&g)
	for i, p := range g.Positions {
		for _, direction := range []mgl64.Vec3{{0, -1, 0}, {1, -1, 1}, {0.3, -0.1, 0}} {
			ray := NewRay(affine.Wide(p).Sub(direction.Mul(7)), direction, 0, 100)
			if _, ok := m.Cast(&ray, &Pose{}, &Surface{Faces: Front}); !ok && min(i%n, i/n) > 0 && max(i%n, i/n) < n-1 {
				t.Errorf("a ray along %v passes %v", direction, p)
			}
		}
	}
}
