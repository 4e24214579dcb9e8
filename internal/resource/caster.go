package resource

import (
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/shader"
)

// A Caster sums up what the shadow of a mesh in a material depends on.
type Caster struct {
	Casts bool
	// Mesh and Material rise with each change that can show in a shadow.
	Mesh, Material uint64
	OwnShader      bool // A game's shader gives it its shape, perhaps from the time.
	ReadsTarget    bool // Its shape comes from a texture that any frame may draw into.
}

// CasterOf describes the shadow of a mesh in a material.
func (s *Store) CasterOf(mesh *Mesh, m *Material) Caster {
	if m.NoShadow || m.Features&shader.Blended != 0 || mesh.Layout.Topology != asset.Triangles || !s.Ready(m.Ticket) {
		return Caster{}
	}
	masked := m.Features&(shader.Masked|shader.Transmission) != 0
	c := Caster{Casts: true, Mesh: mesh.Changed, OwnShader: m.Program.OwnVertex || masked && m.Program.OwnFragment}
	if !masked && !c.OwnShader {
		return c
	}
	c.Material = m.Changed<<32 + m.rewrites
	for i, ref := range m.textures {
		if ref != 0 && (c.OwnShader || m.Features&shader.Transmission != 0 || i == int(asset.BaseColorMap)) {
			t := &s.Textures.Items[ref.Slot()]
			c.Material, c.ReadsTarget = c.Material+t.updates, c.ReadsTarget || t.IsTarget()
		}
	}
	return c
}
