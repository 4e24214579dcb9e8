package resource

import (
	"image"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/raycast"
	"github.com/plateau/plateau/internal/shader"
)

// keepTriangles replaces what a mesh keeps for rays.
func (s *Store) keepTriangles(m *Mesh, triangles *raycast.Mesh) {
	s.Device.CountPickable(triangles.Bytes() - m.Triangles.Bytes())
	m.Triangles = triangles
}

// keepGeometry is keepTriangles for a mesh that is made in code, whose storage is used again.
func (s *Store) keepGeometry(m *Mesh, g *asset.Geometry) {
	triangles := m.Triangles
	if s.keepTriangles(m, nil); !g.Pickable {
		return
	}
	if triangles == nil {
		triangles = new(raycast.Mesh)
	}
	triangles.Set(g)
	s.keepTriangles(m, triangles)
}

// keepCoverage replaces the alpha that a texture keeps for rays.
func (s *Store) keepCoverage(t *Texture, coverage *image.Alpha) {
	if t.coverage != nil {
		s.Device.CountPickable(-int64(len(t.coverage.Pix)))
	}
	if t.coverage = coverage; coverage != nil {
		s.Device.CountPickable(int64(len(coverage.Pix)))
	}
}

// SurfaceOf says where a material stops a ray: on the faces that it draws, unless bothFaces is set, and not in its holes.
func (s *Store) SurfaceOf(material uint32, bothFaces bool) raycast.Surface {
	m, surface := &s.Materials.Items[material], raycast.Surface{Faces: raycast.Front}
	if m.CullFront && !bothFaces {
		surface.Faces = raycast.Back
	} else if bothFaces || m.Features&shader.TwoSided != 0 {
		surface.Faces = raycast.Front | raycast.Back
	}
	if base, spec := m.textures[asset.BaseColorMap], m.Spec; base != 0 && spec != nil && spec.Alpha != asset.Opaque {
		surface.Cutout = raycast.Cutout{Alpha: s.Textures.Items[base.Slot()].coverage, Map: &spec.Maps[asset.BaseColorMap], Least: 1.0 / 255}
		if spec.Alpha == asset.Mask {
			surface.Cutout.Least = spec.AlphaCutoff / spec.BaseColor[3]
		}
	}
	return surface
}
