package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
)

const streamed = shader.Streamed | shader.Varied

// collectLayers lists the patches in view. They are drawn straight from their arenas, each with its
// corner worked out in doubles, so that they stay precise however far the game has gone.
func (l *Lists) collectLayers(layers []scene.Layer) {
	shadow := l.query.Key.Features&shader.ShadowPass != 0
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
	add := func(next Call, group *modeldata.Group, placement *affine.Matrix, mirrored bool, restPose uint32) {
		d := &l.Draws[next.Draw]
		d.Instances = &layer.Instances
		k := &d.Constants
		k.Placement, k.Cell, k.Sway, k.Fade, k.RestPose = *placement, cell, layer.Sway, fade, restPose
		next.First, next.Count, next.Mirrored, next.Distance = p.First, p.Count, mirrored, distance
		if l.blends(&next) {
			next.Distance = box.Centre().Sub(eye).Dot(l.query.Forward)
			l.addBlended(&next, group, placement)
		} else {
			l.Calls = append(l.Calls, next)
		}
	}
	if p.Mesh != nil {
		if next, ok := l.addDraw(p.Mesh, &s.Resources.Materials.Items[p.Material], nil, shader.Streamed); ok {
			add(next, nil, &affine.Identity, false, 0)
		}
		return
	}
	m := &s.Resources.Models.Items[p.Model]
	if !s.Resources.Ready(m.Ticket) {
		return
	}
	rest := m.Matrices(s.Resources.Poses.At(m.Rest))
	for i := range m.Groups {
		group := &m.Groups[i]
		if distance < group.Near || distance >= group.Far {
			continue
		}
		for _, slot := range group.Slots {
			placement := &rest[slot]
			if group.Skinned {
				placement = &affine.Identity
			}
			if next, ok := l.addPart(m, i, 0, streamed); ok {
				add(next, group, placement, rest[slot].Mirrors(), uint32(m.Rest.Offset))
			}
		}
	}
}
