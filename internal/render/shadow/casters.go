package shadow

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/occluder"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
)

// A surface looks its shadow up within this many texels of itself: 1.8 for the step off the surface,
// and 1.5 along each axis for the filter. Tests raise it to draw every caster.
var lookupTexels float32 = 4.5

// casters narrows a cascade's query to what can shade the part of the view that the cascade serves.
type casters struct {
	actors       *scene.Actors
	occluders    *occluder.Buffer // It is nil if nothing is known to be hidden.
	slice, swept cull.Frustum
	fromSun      mgl32.Vec3
	margin       float32
}

func (s *casters) set(c *frame.Context, v *frame.View, near, far, texel float32) {
	// The rest of the margin is for a map of 16 bits, and for positions far from the origin.
	s.margin = lookupTexels*texel + c.Frame.Shadows.Distance*0x1p-13 + v.Eye.Len()*0x1p-21
	s.actors, s.occluders, s.fromSun = &c.Scene.Actors, v.Occluders, c.Frame.ToSun.Mul(-1)
	s.slice.Set(&v.Constants.ToClip, v.Eye)
	s.slice.SetDepths(v.Eye, v.Forward, near, far)
	widened := s.slice
	widened.Widen(s.margin)
	s.swept.SetSwept(&widened, c.Frame.ToSun)
}

// Actors implements drawlist.Culler. The swept slice takes the place of the cascade's own box, which holds it.
func (s *casters) Actors(_ *cull.Frustum, dst []uint32) []uint32 {
	all := s.actors.Query(&s.swept, dst)
	if s.occluders == nil {
		return all
	}
	return all[:len(dst)+len(s.actors.DropHidden(all[len(dst):], s))]
}

// Hides implements drawlist.Culler.
func (s *casters) Hides(b affine.Box) bool {
	return !s.swept.TouchesBox(&b) || s.occluders != nil && s.HidesBounds(cull.BoundsOf(&b))
}

// HidesBounds reports whether all of the slice that a caster shades is behind the view's occluders.
func (s *casters) HidesBounds(b cull.Bounds) bool {
	b.Radius += s.margin
	from, to := s.slice.Crossing(&b, s.fromSun)
	return from > to || s.occluders.HidesPath(&b, s.fromSun, from, to)
}
