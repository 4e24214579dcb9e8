package scene

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

// A patch's bounds leave room for a wind of this many metres a second.
const strongWind = 20

// eachCastingLayer visits the layers and terrains that cast shadows.
func (s *Scene) eachCastingLayer(visit func(*Layer)) {
	for _, layers := range [...][]Layer{s.Terrains.Items, s.Layers.Items} {
		for i := range layers {
			if layer := &layers[i]; len(layer.Patches) > 0 && !layer.Hidden && !layer.NoShadows {
				visit(layer)
			}
		}
	}
}

func (layer *Layer) digest(patches []Patch) uint64 {
	digest := mix(maphash.Bytes(digestSeed, vk.Bytes(patches)), uint64(layer.Mask))
	for _, x := range [...]float32{layer.Sway, layer.FadeFrom, layer.FadeTo} {
		digest = mix(digest, uint64(math.Float32bits(x)))
	}
	for i := range patches {
		if patches[i].Mesh != nil {
			digest = mix(digest, patches[i].Mesh.Buffer.Offset)
		}
	}
	return digest
}

// recastPatches notes the patches that have come or gone since the last flush.
func (s *Scene) recastPatches(fresh bool) {
	c, all := &s.Lamps.casters, uint64(0)
	s.eachCastingLayer(func(layer *Layer) { all = mix(all, layer.digest(layer.Patches)) })
	if all != 0 {
		all = mix(mix(mix(all, c.resources.version), c.resources.textureUpdates), uint64(c.resources.uploaded))
	}
	if all == c.layers && !fresh {
		return
	}
	room := 0
	s.eachCastingLayer(func(layer *Layer) { room += cap(layer.Patches) })
	c.layers, c.patches, c.older = all, slices.Grow(c.older[:0], room), c.patches
	s.eachCastingLayer(func(layer *Layer) {
		for i := range layer.Patches {
			if now := s.patchCaster(layer, i); now.mask != 0 {
				c.patches = append(c.patches, now)
			}
		}
	})
	slices.SortFunc(c.patches, func(a, b caster) int { return cmp.Compare(a.digest, b.digest) })
	for one, other := c.older, c.patches; len(one)+len(other) > 0; one = one[1:] {
		if len(one) == 0 || len(other) > 0 && other[0].digest < one[0].digest {
			one, other = other, one
		}
		if len(other) > 0 && other[0].digest == one[0].digest {
			other = other[1:]
		} else {
			s.noteChange(change{sphere: one[0].sphere, mask: one[0].mask})
		}
	}
}

func (s *Scene) patchCaster(layer *Layer, index int) caster {
	p, r := &layer.Patches[index], s.Resources
	var (
		of      casting
		padding float32
	)
	if p.Mesh != nil {
		material := &r.Materials.Items[p.Material]
		of.add(r.CasterOf(p.Mesh, material), 0)
		padding = material.Padding
	} else {
		of, padding = s.castingOf(&Prototype{Model: p.Model}), r.Models.Items[p.Model].Padding
	}
	if of.digest == 0 || p.Count == 0 {
		return caster{}
	}
	if layer.Sway != 0 {
		of.follows |= FollowsWind
	}
	if layer.FadeTo != 0 {
		of.follows |= FollowsCamera
	}
	sphere := sphereAround(&p.Box)
	sphere.Radius += padding + layer.Sway*strongWind*(p.Box.Max.Y()-p.Box.Min.Y())
	for i := range sphere.Centre {
		sphere.Centre[i] += float32(p.Corner[i] - s.Origin[i])
	}
	return caster{mix(layer.digest(layer.Patches[index:index+1]), of.digest), sphere, layer.Mask, of.follows}
}
