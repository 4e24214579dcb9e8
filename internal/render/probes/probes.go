// Package probes bakes probe volumes and reflection probes, and gives them to views.
package probes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const vectorBytes, texelBytes = 16, 4

// A packedVolume is three vectors of lightData in shaders/plateau/v2/volumes.glsl.
type packedVolume struct {
	corner  mgl32.Vec3
	scale   float32
	spacing mgl32.Vec3
	reads   float32
	counts  [3]uint32
	first   uint32
}

// A packedReflection is three vectors of lightData in shaders/plateau/v2/indirect.glsl.
type packedReflection struct {
	least  mgl32.Vec3
	blend  float32
	most   mgl32.Vec4
	centre mgl32.Vec3
	first  uint32
}

// A Pass lists the volumes and the reflection probes for a view's shaders. It adds no node.
type Pass struct {
	frame                     uint64
	volumeUse, reflectionsUse graph.Resource
	volumes                   []packedVolume
	reflections               []packedReflection
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	all := &c.Scene.Probes
	if len(all.Volumes.Order)+len(all.Reflections.Order) == 0 {
		return nil
	}
	if p.frame != c.Number {
		p.frame, p.volumeUse, p.reflectionsUse = c.Number, c.Graph.Buffer(true), c.Graph.Buffer(true)
	}
	var baking *scene.Probe
	if v.Key.Features&shader.ProbeCapture != 0 {
		baking = all.NextBake()
	}
	if t := &all.Volumes; len(t.Order) > 0 {
		v.Key.Features |= shader.ProbeVolumes
		v.Inputs.Volumes = frame.Buffer{Span: t.Buffer.Whole(), Use: p.volumeUse}
		p.listVolumes(t, v.Eye, baking)
		v.Constants.VolumeLayout = [4]uint32{c.AddLightData(vk.Bytes(p.volumes)), uint32(len(p.volumes))}
	}
	if t := &all.Reflections; len(t.Order) > 0 {
		v.Inputs.Reflections = frame.Buffer{Span: t.Buffer.Whole(), Use: p.reflectionsUse}
		if baking == nil {
			v.Key.Features |= shader.ReflectionProbes
			p.listReflections(t, v.Eye)
			v.Constants.ReflectionLayout = [4]uint32{c.AddLightData(vk.Bytes(p.reflections)), uint32(len(p.reflections))}
		}
	}
	return nil
}

// scaleOf is the length that a volume's offsets and tolerances are shares of. It is at most a metre, so that they stay thinner than a wall.
func scaleOf(p *scene.Probe) float32 {
	step := p.Step()
	return min(max(step[0], step[1], step[2]), 1)
}

func (p *Pass) listVolumes(t *scene.ProbeTable, eye mgl32.Vec3, baking *scene.Probe) {
	p.volumes = p.volumes[:0]
	for _, slot := range t.Order {
		each := &t.Items[slot]
		// A bake starts from darkness, so that neither the sky nor light that is gone lingers in it.
		dark := baking != nil && each.Bake.Running() && each.Bake.Pass == 0
		if each.Hidden || !each.Filled && !dark {
			continue
		}
		packed := packedVolume{corner: each.Box.Min.Sub(eye), scale: scaleOf(each), spacing: each.Step(), counts: each.Counts, first: uint32(each.Offset / vectorBytes)}
		if !dark {
			packed.reads = 8
		}
		p.volumes = append(p.volumes, packed)
	}
}

func (p *Pass) listReflections(t *scene.ProbeTable, eye mgl32.Vec3) {
	p.reflections = p.reflections[:0]
	for _, slot := range t.Order {
		if each := &t.Items[slot]; each.Filled && !each.Hidden {
			least := each.Box.Min.Sub(eye)
			p.reflections = append(p.reflections, packedReflection{
				least: least, blend: each.Blend, most: each.Box.Max.Sub(eye).Vec4(0), centre: least.Add(each.Centre), first: uint32(each.Offset / texelBytes),
			})
		}
	}
}
