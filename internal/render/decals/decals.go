// Package decals gives a view's shaders its decals, and the slices of the view that each touches.
package decals

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/slicing"
	"github.com/plateau/plateau/internal/vk"
)

// A packedDecal is eight vectors of lightData in shaders/plateau/v2/decals.glsl.
type packedDecal struct {
	toBox               [3]mgl32.Vec4 // from a position relative to the camera
	mask, channels      uint32
	depthFade, _        float32
	fadeCosines         mgl32.Vec2
	roughness, metallic float32
	baseColor           mgl32.Vec4
	emissive            mgl32.Vec3
	normalScale         float32
	tiles               [len(scene.DecalMaps)]uint32
}

// A Pass lists the decals that a view sees, in the order that they are applied.
type Pass struct {
	decals  []packedDecal
	grid    slicing.Grid
	slicing [1]mgl32.Vec2
}

// Plan implements frame.Pass. It adds no node.
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	all, r := &c.Scene.Decals, c.Resources
	if len(all.Sorted) == 0 {
		return nil
	}
	if v.Target != 0 {
		r.OutdateTiles(&r.Textures.Items[v.Target.Slot()])
	}
	p.decals = slices.Grow(p.decals[:0], len(all.Sorted))
	p.grid.Reset()
	var spared uint32
	for _, slot := range all.Sorted {
		d := &all.Items[slot]
		spared |= v.Mask &^ d.Mask
		if !d.Hidden && d.Opacity > 0 && uploaded(r, d) && p.grid.Add(&v.Projection, d.Centre.Sub(v.Eye), d.Radius) {
			p.decals = append(p.decals, pack(r, d, v.Eye))
		}
	}
	// Where each decal has all the bits of the view's mask, whatever the view draws receives them all.
	v.Key.Features |= shader.Decals | shader.If(spared != 0, shader.InstanceData)
	if r.DecalAtlas.Handle != 0 {
		v.Inputs.DecalAtlas = c.Graph.Import(&r.DecalAtlas.Image)
	}
	masks := p.grid.Masks()
	p.slicing[0] = masks.Depth
	v.Constants.DecalLayout = [4]uint32{
		c.AddLightData(vk.Bytes(p.decals)), c.AddLightData(vk.Bytes(p.slicing[:])), masks.WordsPerSlice, 4 * c.AddLightData(vk.Bytes(masks.Words)),
	}
	return nil
}

func uploaded(r *resource.Store, d *scene.Decal) bool {
	for _, ref := range d.Maps {
		if ref != 0 && !r.Ready(r.Textures.Items[ref.Slot()].Ticket) {
			return false
		}
	}
	return true
}

func pack(r *resource.Store, d *scene.Decal, eye mgl32.Vec3) packedDecal {
	p := packedDecal{
		mask: d.Mask, channels: d.Channels, depthFade: d.DepthFade, fadeCosines: d.FadeCosines, roughness: d.Roughness, metallic: d.Metallic,
		baseColor: d.BaseColor, emissive: d.Emissive, normalScale: d.NormalScale,
	}
	p.baseColor[3] *= d.Opacity
	for i, row := range d.ToBox {
		p.toBox[i] = row.Vec4(row.Dot(eye.Sub(d.Centre)))
	}
	for i, ref := range d.Maps {
		if ref != 0 {
			p.tiles[i] = packTile(&r.Textures.Items[ref.Slot()], scene.DecalMaps[i])
		}
	}
	return p
}

// packTile gives the word that plateauDecalMap reads, which is never 0.
func packTile(t *resource.Texture, use resource.TileUse) uint32 {
	const present, nearest = 1 << 31, 1 << 30
	tile := &t.Tiles[use]
	word := present | uint32(tile.X) | uint32(tile.Y)<<10 | uint32(tile.LogWidth)<<20 | uint32(tile.LogHeight)<<24
	if t.Sampler.NearestMag {
		word |= nearest
	}
	return word
}
