package resource

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/shader"
)

// The meshes' occluders take at most this much of the Go heap together. A mesh that finds no room hides nothing.
const mostOccluderBytes = 8 << 20

// setOccluder gives a mesh whose layout is set the shape that it hides things with.
func (s *Store) setOccluder(m *Mesh, corner func(i int) mgl32.Vec3) {
	triangles, before := m.Layout.Triangles(), m.Occluder.Bytes()
	if m.Layout.Features&(shader.Skin|shader.Morph) != 0 {
		triangles = 0
	}
	m.Occluder.Set(triangles, corner, mostOccluderBytes-s.occluderBytes, &s.spareOccluders)
	s.occluderBytes += m.Occluder.Bytes() - before
}

func (s *Store) setOccluderFromGeometry(m *Mesh, g *asset.Geometry) {
	s.setOccluder(m, func(i int) mgl32.Vec3 {
		if len(g.Indices) > 0 {
			i = int(g.Indices[i])
		}
		return g.Positions[i]
	})
}

func (s *Store) setOccluderFromPacked(m *Mesh, packed *modeldata.Mesh) {
	s.setOccluder(m, func(i int) mgl32.Vec3 { return meshpack.Corner(packed.Data, &packed.Layout, i) })
}

func (s *Store) freeOccluder(m *Mesh) {
	s.occluderBytes -= m.Occluder.Bytes()
	s.spareOccluders.Put(&m.Occluder)
}
