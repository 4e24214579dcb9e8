package resource

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/shader"
)

// A call that a budget or a limit will refuse is refused before it allocates
// anything. A call that makes several resources checks their total size.

// bufferBytes is the device memory that a buffer of a size takes.
func (s *Store) bufferBytes(size uint64) int64 {
	return int64(gpu.AlignUp(max(size, 1), s.Device.Caps.BindAlignment()))
}

// AffordImages refuses images that the device cannot have, or that a record's scope cannot afford
// beside the record's other bytes.
func (s *Store) AffordImages(records *ledger.Table, slot uint32, otherBytes int64, shapes ...gpu.ImageShape) error {
	total := otherBytes
	for _, shape := range shapes {
		bytes, err := s.Device.ImageBytes(shape)
		if err != nil {
			return err
		}
		total += bytes
	}
	return records.Afford(slot, total)
}

// admit refuses a model whose records will not all fit.
func (u *modelUpload) admit() error {
	p := u.packed
	total := restBytes(p.Structure)
	for i := range p.Materials {
		hasMaps := slices.ContainsFunc(p.Materials[i].Maps[asset.CoreMapCount:], func(m asset.Map) bool { return m.Image >= 0 })
		total += u.bufferBytes(constantsBytes(shader.If(hasMaps, shader.ExtensionMaps)))
	}
	for i := range p.Meshes {
		mesh := &p.Meshes[i]
		if bytes, limit := mesh.Layout.MorphBytes(), uint64(u.Device.Caps.Limits.MaxStorageBufferRange); bytes > limit {
			return fmt.Errorf("mesh %q: %d bytes of morph targets are more than the device's limit of %d for one mesh", mesh.Name, bytes, limit)
		}
		total += u.bufferBytes(mesh.Layout.Room())
	}
	textures, textureBytes, err := u.newTextures()
	if err != nil {
		return err
	}
	if u.sharing.Set != 0 {
		// Cut-out mips are left out. They count with their textures, which may have them already.
		err = u.TextureSets.Afford(u.sharing.Set.Slot(), textureBytes)
	} else {
		var cutouts int64
		cutouts, err = u.cutoutBytes()
		total += textureBytes + cutouts
	}
	return cmp.Or(err, u.Meshes.Fits(len(p.Meshes)), u.Materials.Fits(len(p.Materials)), u.Textures.Fits(textures), u.Models.Afford(u.model, total))
}

// newTextures returns how many textures the upload will make, and their device memory.
func (u *modelUpload) newTextures() (count int, total int64, err error) {
	p, counted := u.packed, map[content]bool{}
	for i := range p.Materials {
		for m := range p.Materials[i].Maps {
			use := useOf(&p.Materials[i], m)
			if use.image < 0 || p.Images[use.image].Pixels == nil {
				continue
			}
			key := u.content(use)
			if counted[key] || u.set[key] != 0 {
				continue
			}
			bytes, err := u.Device.ImageBytes(u.textureShape(u.spec(use)))
			if err != nil {
				return 0, 0, fmt.Errorf("material %q: image %q: %w", p.Materials[i].Name, p.Images[use.image].Name, err)
			}
			counted[key], total = true, total+bytes
		}
	}
	return len(counted), total, nil
}

// cutoutBytes is the device memory of the cut-out mips that a model's own images will get.
func (u *modelUpload) cutoutBytes() (total int64, err error) {
	type cutoutUse struct {
		imageUse
		cutoff float32
	}
	counted := map[cutoutUse]bool{}
	for i, m := range u.packed.Materials {
		spec := MaterialSpec{Material: m, MapSamplers: true, Bindings: u.packed.Bindings[i]}
		use := cutoutUse{useOf(&m, asset.BaseColorMap), textureCutoff(&spec)}
		if use.image < 0 || u.packed.Images[use.image].Pixels == nil || counted[use] {
			continue
		}
		texture := u.spec(use.imageUse)
		t := Texture{Image: gpu.Image{ImageShape: u.textureShape(texture)}, Texels: texture.Pixels.Format, storedMips: len(texture.Pixels.Levels) > 1}
		if u.alphaFlagsOf(&spec, &t)&shader.FlagCutoutMips == 0 {
			continue
		}
		bytes, err := u.Device.ImageBytes(t.cutoutShape())
		if err != nil {
			return 0, err
		}
		counted[use], total = true, total+bytes
	}
	return total, nil
}
