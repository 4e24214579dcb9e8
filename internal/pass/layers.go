package pass

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/blueprint"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
)

const streamed = variant.Streamed | variant.Varied

// collectLayers lists the patches in view. They are drawn straight from their arenas, each with its
// corner worked out in doubles, so that they stay precise however far the game has gone.
func (c *collector) collectLayers(layers []stage.Layer) {
	shadow := c.variant.Features&variant.ShadowPass != 0
	for i := range layers {
		l := &layers[i]
		if l.Hidden || l.Mask&c.view.Mask == 0 || shadow && l.NoShadows {
			continue
		}
		for k := range l.Patches {
			c.collectPatch(l, &l.Patches[k])
		}
	}
}

// paddingOf is how far, in metres, a shader may move a patch's vertices.
func (c *collector) paddingOf(p *stage.Patch) float32 {
	if p.Mesh != nil {
		return c.stage.Materials.Items[p.Material].Padding
	}
	return c.stage.Models.Items[p.Model].Padding
}

func (c *collector) collectPatch(l *stage.Layer, p *stage.Patch) {
	s, eye := c.stage, c.view.Eye
	var cell, gap mgl32.Vec3 // gap is from the eye to the nearest point of the box
	for i := range cell {
		cell[i] = float32(p.Corner[i] - s.Origin[i] - float64(eye[i]))
		gap[i] = max(cell[i]+p.Box.Min[i], -cell[i]-p.Box.Max[i], 0)
	}
	box := affine.Box{Min: p.Box.Min.Add(cell).Add(eye), Max: p.Box.Max.Add(cell).Add(eye)}
	box = box.Padded(c.paddingOf(p) + l.Sway*c.windSpeed*(box.Max.Y()-box.Min.Y()))
	fade := mgl32.Vec2{l.FadeFrom, l.FadeTo}
	if l.FadeTo == 0 {
		fade = mgl32.Vec2{math.MaxFloat32 / 4, math.MaxFloat32 / 2}
	}
	if p.Count == 0 || !c.frustum.TouchesBox(&box) || (mgl32.Vec2{gap.X(), gap.Z()}).Len() >= fade[1] {
		return
	}

	distance := gap.Len()
	add := func(next call, group *blueprint.Group, placement *affine.Matrix, mirrored bool, restPose uint32) {
		d := &c.draws[next.draw]
		d.instances = &l.Instances
		k := &d.constants
		k.placement, k.cell, k.sway, k.fade, k.restPose = *placement, cell, l.Sway, fade, restPose
		next.first, next.count, next.mirrored, next.distance = p.First, p.Count, mirrored, distance
		if c.blends(&next) {
			next.distance = box.Centre().Sub(eye).Dot(c.view.Forward)
			c.addBlended(&next, group, placement)
		} else {
			c.calls = append(c.calls, next)
		}
	}
	if p.Mesh != nil {
		if next, ok := c.addDraw(p.Mesh, &s.Materials.Items[p.Material], nil, variant.Streamed); ok {
			add(next, nil, &affine.Identity, false, 0)
		}
		return
	}
	m := &s.Models.Items[p.Model]
	if !s.Ready(m.Ticket) {
		return
	}
	rest := m.Matrices(s.Poses.At(m.Rest))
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
			if next, ok := c.addPart(m, i, 0, streamed); ok {
				add(next, group, placement, rest[slot].Mirrors(), uint32(m.Rest.Offset))
			}
		}
	}
}
