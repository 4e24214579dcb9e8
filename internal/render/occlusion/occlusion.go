// Package occlusion chooses the surfaces that hide most of a view, and has the view's later passes
// leave out what is behind them. It works on the host from this frame's scene and camera alone, so
// nothing appears late, and it adds no node to the graph.
package occlusion

import (
	"math"
	"slices"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/occluder"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// These bound the work for one view.
const (
	leastShare = 0.02 // of the view, that an occluder must be likely to cover

	mostActors, mostParts = 256, 4096 // that are looked at
	mostOccluders         = 48
	mostTriangles         = 1024
	mostFilled            = 6 * occluder.Cells
)

// The list of visible actors starts with this much room, so that it makes no garbage late in play.
const usualActors = 4096

// A Pass must come before those that list a view's draws. Views share its one buffer, and use it in turn.
type Pass struct {
	buffer  occluder.Buffer
	actors  *scene.Actors
	frustum cull.Frustum
	visible []uint32 // the actors that the view may see
	large   [mostActors]uint32
	best    [mostOccluders]candidate // from the largest down
	chosen  int
	parts   int // looked at so far
}

// A candidate is one placed mesh of an actor.
type candidate struct {
	share            float32
	shape            *occluder.Shape
	world, placement *affine.Matrix
	faces            occluder.Faces
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	if v.Occluders, v.Culler = nil, nil; c.Frame.NoOcclusion || c.Resources.MaterialsWritingDepth > 0 || c.Preparing != nil {
		return nil
	}
	if p.choose(c, v); p.chosen == 0 {
		return nil
	}
	depthStep := 0x1p-16
	if c.Device.Caps.DepthFormat == vk.FormatD32Sfloat {
		depthStep = 0x1p-21
	}
	p.buffer.Begin(&v.Projection, v.Drawn.Size(), depthStep)
	triangles := 0
	for i := 0; i < p.chosen && triangles < mostTriangles && p.buffer.Filled < mostFilled; i++ {
		next := &p.best[i]
		p.buffer.Draw(next.shape, next.world, next.placement, next.faces)
		triangles += next.shape.Triangles()
	}
	clear(p.best[:p.chosen]) // so that nothing released stays reachable
	if !p.buffer.End() {
		return nil
	}
	all := p.actors.Query(&p.frustum, slices.Grow(p.visible[:0], usualActors))
	p.visible, v.Culler = p.actors.DropHidden(all, &p.buffer), p
	// A caster costs more to test than an actor in view does, so in the open a long list of them is left whole.
	if len(all) <= scene.SampledFrom || len(p.visible) < len(all)*3/4 {
		v.Occluders = &p.buffer
	}
	return nil
}

// choose fills p.best with the parts that are likely to cover most of the view.
func (p *Pass) choose(c *frame.Context, v *frame.View) {
	p.actors, p.chosen, p.parts = &c.Scene.Actors, 0, 0
	p.frustum.Set(&v.Constants.ToClip, v.Eye)
	size := cull.Size{Eye: v.Eye, PerMetre: float32(math.Sqrt(float64(leastShare * viewArea(v) / math.Pi)))}
	if v.Orthographic {
		size.Radius, size.PerMetre = size.PerMetre, 0
	}
	query := c.Query(v)
	for _, actor := range p.actors.Large(&p.frustum, &size, p.large[:0]) {
		if key := p.actors.Keys[actor]; key.Mask&v.Mask != 0 && key.Batch&scene.Faded == 0 && c.Lists.Ready(&query, key.Batch) {
			p.considerActor(c.Scene, v, actor)
		}
	}
}

// viewArea is the area that a view shows one metre away or, when it is orthographic, everywhere.
func viewArea(v *frame.View) float32 { return 4 * v.HalfWidth * v.HalfHeight }

// considerActor offers each part of an actor that the view is sure to draw, solid and just as its mesh is.
func (p *Pass) considerActor(s *scene.Scene, v *frame.View, actor uint32) {
	r, row, batch, m := s.Resources, &s.Actors.Rows.Host[actor], s.Actors.Keys[actor].Batch, s.ModelOf(actor)
	prototype, hidden := s.PrototypeOf(actor), m.Hidden(r.Poses.Host[row.Pose:])
	matrices, distance := m.Matrices(r.Poses.Host[row.Pose:]), row.Matrix.Translation().Sub(v.Eye).Len()
	for i := 0; i < len(m.Groups) && p.parts < mostParts; i++ {
		group, part, override := &m.Groups[i], m.Parts[i], prototype.Override(i)
		if p.parts++; override != 0 {
			part.Material = override.Slot()
		}
		mesh, material := &r.Meshes.Items[part.Mesh], &r.Materials.Items[part.Material]
		if mesh.Occluder.Triangles() == 0 || group.Skinned || group.Morphed || distance < group.Near || distance >= group.Far || !solid(material) {
			continue
		}
		for _, slot := range group.Slots[:min(len(group.Slots), mostParts+1-p.parts)] {
			if hidden.Hides(m.Structure, group, slot) {
				continue
			}
			next := candidate{shape: &mesh.Occluder, world: &row.Matrix, placement: &matrices[slot], faces: occluder.Front}
			if material.Features&shader.TwoSided != 0 {
				next.faces |= occluder.Back
			} else if batch&scene.Mirrored != 0 != next.placement.Mirrors() {
				next.faces = occluder.Back
			}
			p.consider(v, &next, &mesh.Box)
		}
		p.parts += len(group.Slots) - 1
	}
}

func solid(m *resource.Material) bool {
	return m.Program == pipeline.Standard && !m.CullFront && m.Features&(shader.Masked|shader.Blended|shader.Transmission) == 0
}

// consider puts a candidate among the best if it is large enough. box is around its mesh.
func (p *Pass) consider(v *frame.View, next *candidate, box *affine.Box) {
	var world affine.Matrix
	world.SetProduct(next.world, next.placement)
	stretch := world.Stretch()
	sphere := cull.Sphere{Centre: world.Point(box.Centre()), Radius: box.Radius() * stretch}
	// On average, a convex solid shows a quarter of its area.
	if next.share = next.shape.Area / 4 * stretch * stretch / viewArea(v); !v.Orthographic {
		next.share /= max(sphere.Centre.Sub(v.Eye).LenSqr(), sphere.Radius*sphere.Radius/4)
	}
	if !(next.share >= leastShare) || !p.frustum.Touches(sphere) {
		return
	}
	at := p.chosen
	for at > 0 && p.best[at-1].share < next.share {
		at--
	}
	if at < len(p.best) {
		p.chosen = len(slices.Insert(p.best[:min(p.chosen, len(p.best)-1)], at, *next))
	}
}

// Actors implements drawlist.Culler.
func (p *Pass) Actors(_ *cull.Frustum, dst []uint32) []uint32 { return append(dst, p.visible...) }

// Hides implements drawlist.Culler.
func (p *Pass) Hides(b affine.Box) bool { return p.buffer.HidesBounds(cull.BoundsOf(&b)) }
