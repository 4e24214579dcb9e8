// Package demand works out which mips of streamed textures a frame needs, from the size on screen of each part in view.
//
// It takes no account of occlusion, so that what comes out from behind a wall is already sharp.
package demand

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/residency"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
)

// lampCasterMetres is how far around the eye a mask is taken to cast a lamp's shadow into view.
const lampCasterMetres = 30

// A Meter measures frames, and keeps its storage. The zero value is ready.
type Meter struct {
	scene     *scene.Scene
	resources *resource.Store

	view           *frame.View
	urgency        residency.Urgency
	casters        bool // Only masks that cast shadows count, all round the eye.
	frustum        cull.Frustum
	pixelsPerMetre float32 // one metre away or, when orthographic, everywhere
	cornerCosine   float32 // of the angle between the view's axis and its corners

	actors     []uint32
	prototypes []prototypeUse
}

// A prototypeUse says whether any of a prototype's materials counts in the current query.
type prototypeUse uint8

const (
	unknown prototypeUse = iota
	counts
	skipped
)

// Measure replaces the needs of a scene's streamed textures with those of a frame. The scene must have been flushed.
func (m *Meter) Measure(s *scene.Scene, f *frame.Frame) {
	m.scene, m.resources = s, s.Resources
	m.resources.ClearNeeds()
	reach := f.Shadows.Distance
	if s.Lamps.Live() > 0 {
		reach = max(reach, lampCasterMetres)
	}
	for i := range f.Views {
		m.measureView(&f.Views[i], residency.Seen, reach)
	}
	for i := range f.Prefetch {
		m.measureView(&f.Prefetch[i], residency.Prefetched, 0)
	}
	for i := range f.Batches {
		m.resources.NeedWhole(f.Batches[i].Texture)
	}
	for i := range f.Overlay.Commands {
		m.resources.NeedWhole(f.Overlay.Commands[i].Texture)
	}
	for i := range f.Passes {
		for _, ref := range f.Passes[i].Textures {
			m.resources.NeedWhole(ref)
		}
	}
	m.view = nil
}

func (m *Meter) measureView(v *frame.View, urgency residency.Urgency, shadowReach float32) {
	m.view, m.urgency, m.casters = v, urgency, false
	m.pixelsPerMetre = float32(v.Area.Dy()) * max(v.Look.Scale, 1) / (2 * v.HalfHeight)
	m.cornerCosine = 1 / mgl32.Vec3{v.HalfWidth, v.HalfHeight, 1}.Len()
	m.query(v.ToClip())
	if m.casters = shadowReach > 0 && m.resources.StreamedMasks > 0; m.casters {
		m.query(mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(1/shadowReach, 1/shadowReach, 0.5/shadowReach)))
	}
}

func (m *Meter) query(toClip mgl32.Mat4) {
	const usualActors = 4096
	a := &m.scene.Actors
	m.frustum.Set(&toClip, m.view.Eye)
	m.actors = a.Query(&m.frustum, slices.Grow(m.actors[:0], usualActors))
	m.prototypes = slices.Grow(m.prototypes[:0], len(a.Prototypes))[:len(a.Prototypes)]
	clear(m.prototypes)
	for _, actor := range m.actors {
		if key := a.Keys[actor]; m.shows(key.Mask) && m.prototypeCounts(key.Batch.Prototype()) {
			m.measureActor(&a.Prototypes[key.Batch.Prototype()], &a.Rows.Host[actor])
		}
	}
	m.measureLayers(m.scene.Terrains.Items)
	m.measureLayers(m.scene.Layers.Items)
}

// shows takes a mask that is 0 for what is hidden. A place that is asked ahead for may be hidden until then.
func (m *Meter) shows(mask uint32) bool {
	return mask&m.view.Mask != 0 || m.urgency == residency.Prefetched
}

func (m *Meter) materialCounts(material *resource.Material) bool {
	return material.Streams() && (!m.casters || material.Features&shader.Masked != 0 && !material.NoShadow)
}

func (m *Meter) materialOf(p *scene.Prototype, part int) *resource.Material {
	if ref := p.Override(part); ref != 0 {
		return &m.resources.Materials.Items[ref.Slot()]
	}
	return &m.resources.Materials.Items[m.resources.Models.Items[p.Model].Parts[part].Material]
}

func (m *Meter) prototypeCounts(index uint32) bool {
	use, p := &m.prototypes[index], &m.scene.Actors.Prototypes[index]
	if *use == unknown {
		*use = skipped
		for part := range m.resources.Models.Items[p.Model].Parts {
			if m.materialCounts(m.materialOf(p, part)) {
				*use = counts
				break
			}
		}
	}
	return *use == counts
}

func (m *Meter) measureActor(p *scene.Prototype, row *scene.Row) {
	model, pose := &m.resources.Models.Items[p.Model], m.resources.Poses.Host[row.Pose:]
	matrices, hidden, distance := model.Matrices(pose), model.Hidden(pose), row.Matrix.Translation().Sub(m.view.Eye).Len()
	for i := range model.Groups {
		group, material, mesh := &model.Groups[i], m.materialOf(p, i), &m.resources.Meshes.Items[model.Parts[i].Mesh]
		if !m.materialCounts(material) || distance < group.Near || distance >= group.Far {
			continue
		}
		for _, slot := range group.Slots {
			if hidden.Hides(model.Structure, group, slot) {
				continue
			}
			var world affine.Matrix
			world.SetProduct(&row.Matrix, &matrices[slot])
			box := affine.NoBox
			if box.AddBox(&mesh.Box, &world); group.Skinned {
				box.AddBox(&model.Box, &row.Matrix)
			}
			// A skinned or a morphed part can be anywhere in its actor's bounds.
			if box = box.Padded(material.Padding); group.Skinned || group.Morphed || m.frustum.TouchesBox(&box) {
				m.need(material, mesh, &box, world.Stretch(), 2*box.Radius())
			}
		}
	}
}

func (m *Meter) measureLayers(layers []scene.Layer) {
	for i := range layers {
		layer := &layers[i]
		if layer.Hidden && !m.shows(0) || !m.shows(layer.Mask) || m.casters && layer.NoShadows {
			continue
		}
		for k := range layer.Patches {
			m.measurePatch(layer, &layer.Patches[k])
		}
	}
}

func (m *Meter) measurePatch(layer *scene.Layer, p *scene.Patch) {
	shift := affine.Narrow(p.Corner.Sub(m.scene.Origin))
	box := affine.Box{Min: p.Box.Min.Add(shift), Max: p.Box.Max.Add(shift)}
	gap := m.gap(&box)
	if p.Count == 0 || !m.frustum.TouchesBox(&box) || layer.FadeTo != 0 && (mgl32.Vec2{gap.X(), gap.Z()}).Len() >= layer.FadeTo {
		return
	}
	r := m.resources
	if p.Mesh != nil {
		if material := &r.Materials.Items[p.Material]; m.materialCounts(material) {
			m.need(material, p.Mesh, &box, 1, 2*box.Radius())
		}
		return
	}
	model, distance := &r.Models.Items[p.Model], gap.Len()
	rest := model.Matrices(r.Poses.At(model.Rest))
	for i := range model.Groups {
		group, material := &model.Groups[i], &r.Materials.Items[model.Parts[i].Material]
		if !m.materialCounts(material) || distance < group.Near || distance >= group.Far {
			continue
		}
		var stretch float32
		for _, slot := range group.Slots {
			stretch = max(stretch, rest[slot].Stretch())
		}
		m.need(material, &r.Meshes.Items[model.Parts[i].Mesh], &box, stretch*p.Stretch, 2*model.Box.Radius()*p.Stretch)
	}
}

// gap is from the eye to the nearest point of a box, along each axis.
func (m *Meter) gap(box *affine.Box) (gap mgl32.Vec3) {
	for i, eye := range m.view.Eye {
		gap[i] = max(box.Min[i]-eye, eye-box.Max[i], 0)
	}
	return gap
}

// need asks for the mips of a mesh that is enlarged by stretch, is so many metres across, and lies within a box.
func (m *Meter) need(material *resource.Material, mesh *resource.Mesh, box *affine.Box, stretch, metres float32) {
	v, scale := m.view, m.pixelsPerMetre
	if !v.Orthographic {
		depth := box.Centre().Sub(v.Eye).Dot(v.Forward)
		for i, forward := range v.Forward {
			depth -= float32(math.Abs(float64(forward))) * (box.Max[i] - box.Min[i]) / 2
		}
		// A box may reach round the eye, but no point in view is shallower than one at a corner of the picture.
		scale /= max(depth, m.gap(box).Len()*m.cornerCosine, v.Near)
	}
	m.resources.NeedMaterial(material, mesh, m.urgency, scale*stretch, min(scale*metres, float32(max(v.Area.Dx(), v.Area.Dy()))))
}
