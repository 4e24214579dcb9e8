package model

import (
	"fmt"
	"log/slog"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/vkmem"
)

// A Mesh is a handle to a buffer of vertices and indices. The zero Mesh refers to nothing.
type Mesh struct{ sealedMesh }

type sealedMesh = seal.Box[ledger.Handle]

// Topology says what a mesh's indices form.
type Topology uint8

// The topologies. Lines and points are one pixel wide.
const (
	Triangles Topology = iota // whose fronts wind anticlockwise
	Lines
	Points
)

// Geometry is the contents of a mesh. Each attribute is empty or as long as Positions, which must be
// finite. With no positions, a mesh draws nothing.
type Geometry struct {
	Topology  Topology
	Indices   []uint32 // empty: the vertices in order
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3 // empty: triangles are shaded flat, and lines and points are unlit
	Tangents  []mgl32.Vec4 // empty: derived from the UVs
	UVs, UVs2 []mgl32.Vec2
	Colors    []mgl32.Vec4 // linear

	// Pickable keeps the triangles on the host until the next Rewrite, for rays and [Model.Geometry]. They
	// are sorted into a hierarchy each time. Rays pass through a mesh without it.
	Pickable bool
}

// NewMesh makes a mesh. The geometry is copied before it returns.
func NewMesh(scope vkmem.Scope, name string, g Geometry) (Mesh, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		checked, err := g.check()
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Resources.NewMesh(seal.Open(scope), name, &checked)
	})
	if err != nil {
		return Mesh{}, fmt.Errorf("model: mesh %q: %w", name, err)
	}
	return Mesh{seal.Put(h)}, nil
}

// Rewrite replaces the mesh's contents, of whatever size, in every model that uses it. Frames
// already rendered are not changed. On failure the mesh stays as it was. If its bounds change, the
// models that use it are measured again, and their actors placed again, before the next frame.
func (m Mesh) Rewrite(g Geometry) error {
	err := stage.Change(seal.Open(m), func(s *stage.Stage, slot uint32) error {
		checked, err := g.check()
		if err != nil {
			return err
		}
		return s.Resources.RewriteMesh(slot, &checked)
	})
	if err != nil {
		return fmt.Errorf("model: rewriting mesh %q: %w", seal.Open(m).Name(), err)
	}
	return nil
}

func (g *Geometry) check() (asset.Geometry, error) {
	count := len(g.Positions)
	for _, attribute := range [...]struct {
		name  string
		count int
	}{{"normals", len(g.Normals)}, {"tangents", len(g.Tangents)}, {"UVs", len(g.UVs)}, {"second UVs", len(g.UVs2)}, {"colours", len(g.Colors)}} {
		if attribute.count != 0 && attribute.count != count {
			return asset.Geometry{}, fmt.Errorf("it has %d %s for %d positions", attribute.count, attribute.name, count)
		}
	}
	for i, p := range g.Positions {
		if sum := p[0]*0 + p[1]*0 + p[2]*0; sum != 0 { // NaN, if any is NaN or infinite
			return asset.Geometry{}, fmt.Errorf("position %d is %v, which is not finite", i, p)
		}
	}
	for i, index := range g.Indices {
		if int(index) >= count {
			return asset.Geometry{}, fmt.Errorf("index %d is %d, and there are %d positions", i, index, count)
		}
	}
	if len(g.Indices) > 0 {
		count = len(g.Indices)
	}
	if g.Topology > Points {
		return asset.Geometry{}, fmt.Errorf("there is no topology %d", g.Topology)
	}
	if corners := [...]int{Triangles: 3, Lines: 2, Points: 1}[g.Topology]; count%corners != 0 {
		return asset.Geometry{}, fmt.Errorf("its %d corners do not come in groups of %d", count, corners)
	}
	return asset.Geometry{
		Topology: asset.Topology(g.Topology), Indices: g.Indices, Positions: g.Positions, Normals: g.Normals, Tangents: g.Tangents,
		UVs: [2][]mgl32.Vec2{g.UVs, g.UVs2}, Colors: g.Colors, Pickable: g.Pickable,
	}, nil
}

// Valid reports whether the handle has been made and not yet released.
func (m Mesh) Valid() bool { return seal.Open(m).Valid() }

// String gives the kind and name, as in `mesh "rock"`. It is safe on any handle and goroutine.
func (m Mesh) String() string { return seal.Open(m).Describe("mesh") }

// LogValue makes package slog log the text of String.
func (m Mesh) LogValue() slog.Value { return slog.StringValue(m.String()) }

// Retain gives scope a handle of its own to the mesh. Its bytes count once.
func (m Mesh) Retain(scope vkmem.Scope) (Mesh, error) {
	h, err := seal.Open(m).Retain(seal.Open(scope))
	if err != nil {
		return Mesh{}, fmt.Errorf("model: retaining a mesh: %w", err)
	}
	return Mesh{seal.Put(h)}, nil
}

// Release invalidates the handle. The buffer is freed once no model and no
// frame in flight uses it. Releasing a zero or stale Mesh does nothing.
func (m Mesh) Release() { seal.Open(m).Release() }
