package gltf

import (
	"cmp"

	"github.com/plateau/plateau/internal/asset"
)

// planMap fills in a map, with the file's TEXCOORD number as its UVSet.
func (r *reader) planMap(from place, j *mapJSON, m *asset.Map) error {
	if err := from.dot("index").requires(j.Index, "textures", len(r.json.Textures)); err != nil {
		return err
	}
	at, texture := item("textures", *j.Index), &r.json.Textures[*j.Index]
	source := cmp.Or(texture.Extensions.DDS.Source, texture.Extensions.Basis.Source, texture.Extensions.WebP.Source, texture.Source)
	if source == nil {
		r.note(at, "left out a texture without an image")
		return nil
	}
	m.UVSet = j.TexCoord
	if t := j.Extensions.Transform; t != nil {
		at, offset, scale := from.dot("extensions.KHR_texture_transform"), [2]float32{}, [2]float32{1, 1}
		if err := cmp.Or(fill(at, "offset", offset[:], t.Offset), fill(at, "scale", scale[:], t.Scale)); err != nil {
			return err
		}
		m.Transform = asset.UVTransform(offset, t.Rotation, scale)
		m.UVSet = valueOr(t.TexCoord, m.UVSet)
	}
	if m.UVSet < 0 {
		return from.dot("texCoord").invalid("%d is out of range", m.UVSet)
	}
	if texture.Sampler != nil {
		if err := at.dot("sampler").refers(*texture.Sampler, "samplers", len(r.json.Samplers)); err != nil {
			return err
		}
		m.Sampler = r.sampler(*texture.Sampler)
	}
	var err error
	m.Image, err = r.image(at.dot("source"), *source)
	return err
}

// These are the values of a sampler's properties, which are OpenGL's. 0 means
// that the property is absent.
var (
	nearestMag = map[int]bool{0: false, 9728: true, 9729: false}
	minFilters = map[int]asset.Sampler{
		0:    {},
		9728: {NearestMin: true, Mip: asset.MipNone},
		9729: {Mip: asset.MipNone},
		9984: {NearestMin: true, Mip: asset.MipNearest},
		9985: {Mip: asset.MipNearest},
		9986: {NearestMin: true},
		9987: {},
	}
	wraps = map[int]asset.Wrap{0: asset.Repeat, 10497: asset.Repeat, 33071: asset.Clamp, 33648: asset.Mirror}
)

func (r *reader) sampler(index int) asset.Sampler {
	j := r.json.Samplers[index]
	var s asset.Sampler
	var known [4]bool
	s, known[0] = minFilters[j.MinFilter]
	s.NearestMag, known[1] = nearestMag[j.MagFilter]
	s.WrapU, known[2] = wraps[j.WrapS]
	s.WrapV, known[3] = wraps[j.WrapT]
	if known != [4]bool{true, true, true, true} {
		r.repair(item("samplers", index), "put the default for a filter or wrap mode that is unknown")
	}
	return s
}
