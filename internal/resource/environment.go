package resource

import (
	"cmp"
	"errors"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/ibl"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/texfile"
)

// An Environment is a cube map for image-based lighting, filtered by package
// ibl.
type Environment struct {
	gpu.Image
	Scale float32 // from texels to cd/m²
}

// NewEnvironment filters a panorama or a cube into an environment whose faces have the given side,
// a power of two from 32.
func (s *Store) NewEnvironment(scope ledger.Handle, name string, pixels *texfile.Image, side int) (ledger.Handle, error) {
	if pixels.Layers > 1 && !pixels.Cube {
		return ledger.Handle{}, errors.New("an environment is one panorama or one cube, not an array")
	}
	h, slot, err := s.Environments.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	return table.Keep(h, s.fillEnvironment(slot, pixels, side))
}

func (s *Store) fillEnvironment(slot uint32, pixels *texfile.Image, side int) (err error) {
	d, e := s.Device, &s.Environments.Items[slot]
	e.Scale = cmp.Or(pixels.Scale, 1)
	shape, half := ibl.Shapes(side)
	source := s.textureShape(TextureSpec{Pixels: pixels.ShapeForCube(side), NoMips: true})
	if err := s.AffordImages(s.Environments.Table, slot, 0, shape, half, source); err != nil {
		return err
	}
	if e.Image, err = d.NewImage(shape, meter.Textures, s.Environments.Name(slot)); err != nil {
		return err
	}
	scratch, err := d.NewImage(half, meter.Textures, s.Environments.Name(slot))
	if err != nil {
		return err
	}
	defer d.RetireImage(&scratch)
	if err := s.Environments.Charge(slot, e.Bytes()+scratch.Bytes()); err != nil {
		return err
	}
	if err := s.filterEnvironment(slot, &scratch, pixels.ForCube(side)); err != nil {
		return err
	}
	return s.Environments.Charge(slot, e.Bytes())
}

// filterEnvironment uploads pixels as a texture that lasts only while an environment is filtered from it.
func (s *Store) filterEnvironment(slot uint32, scratch *gpu.Image, pixels *texfile.Image) error {
	source, err := s.Textures.CreatePart(s.Environments.Table, slot, "")
	if err != nil {
		return err
	}
	defer s.Textures.Drop(source)
	if err := s.fillTexture(source, TextureSpec{Pixels: pixels, NoMips: true, Now: true}); err != nil {
		return err
	}
	return ibl.Filter(&s.passes, &s.Environments.Items[slot].Image, scratch, &s.Textures.Items[source].Image)
}
