package lamps

import (
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/scene"
)

// casters narrows a face's query to what is in the lamp's reach and does not carry it.
type casters struct {
	scene   *scene.Scene
	lamp    *scene.Lamp
	face    int
	far     float32
	follows scene.Follows
}

// Actors implements drawlist.Culler. It also gives the frustum the far plane that its projection lacks.
func (s *casters) Actors(f *cull.Frustum, dst []uint32) []uint32 {
	if shape := &s.lamp.Shape; !shape.Orthographic {
		f.SetDepths(shape.Position, shape.Forward(s.face), 0, s.far)
	}
	all := s.scene.Actors.Query(f, dst)
	var kept []uint32
	kept, s.follows = s.scene.FaceCasters(s.lamp, s.face, s.far, all[len(dst):])
	return all[:len(dst)+len(kept)]
}

// Hides implements drawlist.Culler.
func (s *casters) Hides(b affine.Box) bool {
	return b.Centre().Sub(s.lamp.Shape.Position).Len() > s.far+b.Radius()
}
