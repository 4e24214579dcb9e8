package lamps

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/lampshadow"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/vk"
)

// A packedShadow is six vectors of lightData in shaders/plateau/v2/lamps.glsl.
type packedShadow struct {
	right     mgl32.Vec3
	halfWidth float32
	down      mgl32.Vec3
	depth     float32 // the near plane or, when orthographic, the range
	forward   mgl32.Vec3
	strength  float32

	side, depthStep    float32
	cube, orthographic uint32
	corners            [lampshadow.MostFaces + 2]uint32 // x and y, in 16 bits each
}

const shadowVectors = 6

// describe tells a view's shaders where the shadow of each of its lights is.
func (p *Pass) describe(v *frame.View) {
	c := p.context
	lamps, lights := c.Scene.Lamps.Items, int(v.Constants.LightLayout[0]+v.Constants.LightLayout[1])
	p.places, p.shadows = slices.Grow(p.places[:0], len(c.Frame.Lights)+len(lamps))[:lights], slices.Grow(p.shadows[:0], len(lamps))
	clear(p.places)
	depthStep := float32(0)
	if format := c.Device.Caps.DepthFormat; format == vk.FormatD16Unorm {
		depthStep = 0x1p-16
	} else if format != vk.FormatD32Sfloat {
		depthStep = 0x1p-23
	}
	first := c.AddLightData(nil)
	for i := range lamps {
		lamp := &lamps[i]
		if !shadowed(lamp) {
			continue
		}
		shape, side := &lamp.Shape, lampshadow.CellSide<<lamp.Share.Level
		packed := packedShadow{
			right: shape.Axes[0], down: shape.Axes[1], forward: shape.Axes[2], halfWidth: shape.BorderedHalfWidth(side), depth: shape.Near,
			strength: lamp.Share.Strength(), side: float32(side), depthStep: depthStep, cube: uint32(shape.Faces / lampshadow.MostFaces),
		}
		if shape.Orthographic {
			packed.orthographic, packed.depth = 1, shape.Range
		}
		for face := range shape.Faces {
			corner := lamp.Share.Tile(face).Min
			packed.corners[face] = uint32(corner.X | corner.Y<<16)
		}
		p.places[lamp.Number.Slot()], p.shadows = first+uint32(shadowVectors*len(p.shadows)), append(p.shadows, packed)
	}
	c.AddLightData(vk.Bytes(p.shadows))
	v.Constants.LampLayout[0] = c.AddLightData(vk.Bytes(p.places))
}
