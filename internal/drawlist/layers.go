package drawlist

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
)

const streamed = shader.Streamed | shader.Varied

// patchLists hold the draws of layers and terrains, whose constants follow the camera and so last for one frame.
type patchLists struct {
	states []State
	opaque []Sorted
}

// collectPatches adds the opaque calls of terrains and layers, by pipeline and material and then from front to back.
func (l *Lists) collectPatches() {
	l.patches.opaque = l.patches.opaque[:0]
	l.collectLayers(l.scene.Terrains.Items)
	l.collectLayers(l.scene.Layers.Items)
	slices.SortFunc(l.patches.opaque, func(a, b Sorted) int {
		x, y := a.call.State, b.call.State
		return cmp.Or(cmp.Compare(x.Pipeline.Handle, y.Pipeline.Handle), cmp.Compare(x.Material, y.Material), cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.rank, b.rank))
	})
	for i := range l.patches.opaque {
		next := &l.patches.opaque[i]
		l.ReadsBehind = l.ReadsBehind || next.call.State.readsBehind
		l.appendCall(next.call, next.command)
	}
}

// collectLayers lists the patches in view. They are drawn straight from their arenas, each with its
// corner worked out in doubles, so that they stay precise however far the game has gone.
func (l *Lists) collectLayers(layers []scene.Layer) {
	shadow := l.isShadow()
	for i := range layers {
		layer := &layers[i]
		if layer.Hidden || layer.Mask&l.query.Mask == 0 || shadow && layer.NoShadows {
			continue
		}
		for k := range layer.Patches {
			l.collectPatch(layer, &layer.Patches[k])
		}
	}
}

// paddingOf is how far, in metres, a shader may move a patch's vertices.
func (l *Lists) paddingOf(p *scene.Patch) float32 {
	if p.Mesh != nil {
		return l.resources.Materials.Items[p.Material].Padding
	}
	return l.resources.Models.Items[p.Model].Padding
}

func (l *Lists) collectPatch(layer *scene.Layer, p *scene.Patch) {
	s, eye := l.scene, l.query.Eye
	var cell, gap mgl32.Vec3 // gap is from the eye to the nearest point of the box
	for i := range cell {
		cell[i] = float32(p.Corner[i] - s.Origin[i] - float64(eye[i]))
		gap[i] = max(cell[i]+p.Box.Min[i], -cell[i]-p.Box.Max[i], 0)
	}
	box := affine.Box{Min: p.Box.Min.Add(cell).Add(eye), Max: p.Box.Max.Add(cell).Add(eye)}
	box = box.Padded(l.paddingOf(p) + layer.Sway*l.query.WindSpeed*(box.Max.Y()-box.Min.Y()))
	fade := mgl32.Vec2{layer.FadeFrom, layer.FadeTo}
	if layer.FadeTo == 0 {
		fade = mgl32.Vec2{math.MaxFloat32 / 4, math.MaxFloat32 / 2}
	}
	if p.Count == 0 || !l.frustum.TouchesBox(&box) || (mgl32.Vec2{gap.X(), gap.Z()}).Len() >= fade[1] {
		return
	}
	if culler := l.query.Culler; culler != nil && culler.Hides(box) {
		return
	}

	distance := gap.Len()
	add := func(from source, features shader.Features, placement *affine.Matrix, mirrored bool, restPose uint32) {
		state, d, outcome := l.resolve(from, features)
		if outcome != drawn {
			return
		}
		k := &state.Constants
		k.Placement, k.Cell, k.Sway, k.Fade, k.RestPose = *placement, cell, layer.Sway, fade, restPose
		k.InstanceData[0] = layer.Mask
		state.Instances, d.command.FirstInstance, d.command.Instances = layer.Instances.Whole(), p.First, p.Count
		states := append(l.patches.states, state)
		l.patches.states = states
		next := Sorted{
			Order: state.Order, Distance: distance, command: d.command, rank: 1<<63 | uint64(len(states)),
			call: Call{State: &states[len(states)-1], Mirrored: mirrored},
		}
		if from.blends() {
			next.Distance = box.Centre().Sub(eye).Dot(l.query.Forward)
			l.addBlended(&next, from, placement)
		} else {
			l.patches.opaque = append(l.patches.opaque, next)
		}
	}
	if p.Mesh != nil {
		add(l.meshSource(p.Mesh, p.Material), shader.Streamed, &affine.Identity, false, 0)
		return
	}
	m := &s.Resources.Models.Items[p.Model]
	if !s.Resources.Ready(m.Ticket) {
		return
	}
	rest, hidden := m.Matrices(s.Resources.Poses.At(m.Rest)), m.Hidden(s.Resources.Poses.At(m.Rest))
	for i := range m.Groups {
		group := &m.Groups[i]
		if distance < group.Near || distance >= group.Far {
			continue
		}
		for _, slot := range group.Slots {
			if hidden.Hides(m.Structure, group, slot) {
				continue
			}
			placement := &rest[slot]
			if group.Skinned {
				placement = &affine.Identity
			}
			add(l.partSource(m, i, 0), streamed, placement, rest[slot].Mirrors(), uint32(m.Rest.Offset))
		}
	}
}
