package resource

import (
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/cutout"
	"github.com/plateau/plateau/internal/table"
)

// MoveTexture copies a texture to new memory. Its materials follow it before the next frame, and frames in flight keep the old image.
func (s *Store) MoveTexture(slot uint32) error {
	t := &s.Textures.Items[slot]
	if err := s.finishUploads(t.Ticket); err != nil {
		return err
	}
	moved, err := s.copyImage(&t.Image, s.Textures.Name(slot))
	if err == nil {
		s.replaced = append(s.replaced, t.Image)
		t.Image, t.moved = moved, true
	}
	return err
}

// moveCutoutMips is MoveTexture for one set of a texture's cut-out mips.
func (s *Store) moveCutoutMips(slot uint32, c *cutoutMips) error {
	moved, err := s.copyImage(&c.Image, s.Textures.Name(slot))
	if err == nil {
		err = cutout.Prepare(&s.passes, &moved)
	}
	if err != nil {
		s.Device.RetireImage(&moved)
		return err
	}
	s.replaced = append(s.replaced, c.Image)
	c.Image, s.Textures.Items[slot].moved = moved, true
	return nil
}

// moveEnvironment copies an environment to new memory. Only the sets of single frames name it.
func (s *Store) moveEnvironment(slot uint32) error {
	e := &s.Environments.Items[slot]
	moved, err := s.copyImage(&e.Image, s.Environments.Name(slot))
	if err == nil {
		s.Device.RetireImage(&e.Image)
		e.Image = moved
	}
	return err
}

func (s *Store) copyImage(from *gpu.Image, name string) (gpu.Image, error) {
	d := s.Device
	image, err := d.NewImage(from.ImageShape, from.Holder(), name)
	if err == nil {
		err = d.Uploader.CopyImage(&image, from)
	}
	if err != nil {
		d.RetireImage(&image)
	}
	return image, err
}

// moveConstants copies a material's constants to new memory, and gives it a set that names them there.
func (s *Store) moveConstants(slot uint32) error {
	d, m := s.Device, &s.Materials.Items[slot]
	other, err := d.NewBuffer(gpu.Local, m.constants.Size, meter.Meshes)
	if err == nil {
		d.NameBuffer(&other, s.Materials.Name(slot))
		err = d.Uploader.OrderCopies()
	}
	if err == nil {
		d.Uploader.Encoder().CopyBuffer(other.Whole(), m.constants.Whole())
		s.changePage(slot)
		m.constants, other, m.epoch = other, m.constants, s.valueEpoch // The next rewrite must wait for this copy.
		if err = s.bind(m); err != nil {
			m.constants, other = other, m.constants
		}
	}
	d.Retire(&other)
	return err
}

// followMoves gives a new set to each material with a texture that has moved. Only then are the old
// images retired, since no set may name one that has been destroyed. It costs a step for each material.
func (s *Store) followMoves() error {
	if len(s.replaced) == 0 {
		return nil
	}
	for i := range s.Materials.Items {
		m := &s.Materials.Items[i]
		if slices.ContainsFunc(m.textures[:], func(ref table.Ref) bool { return ref != 0 && s.Textures.Items[ref.Slot()].moved }) {
			s.changePage(uint32(i))
			if err := s.bind(m); err != nil {
				return err
			}
		}
	}
	for i := range s.Textures.Items {
		s.Textures.Items[i].moved = false
	}
	for i := range s.replaced {
		s.Device.RetireImage(&s.replaced[i])
	}
	s.replaced = s.replaced[:0]
	return nil
}

// MoveMesh copies a mesh to new memory. Draws find it there by its slot.
func (s *Store) MoveMesh(slot uint32) error {
	d, m := s.Device, &s.Meshes.Items[slot]
	if err := s.finishUploads(m.Ticket); err != nil || m.Buffer.Size == 0 {
		return err
	}
	var morphs gpu.Set
	buffer, err := d.NewBuffer(gpu.Local, m.Buffer.Size, meter.Meshes)
	if err == nil {
		d.NameBuffer(&buffer, s.Meshes.Name(slot))
		morphs, err = s.morphSet(&buffer, &m.Layout)
	}
	if err == nil {
		err = d.Uploader.OrderCopies()
	}
	if err == nil {
		old := m.Buffer.Span(m.Layout.Start(), m.Layout.Bytes)
		m.Layout.Align(buffer.Offset)
		d.Uploader.Encoder().CopyBuffer(buffer.Span(m.Layout.Start(), m.Layout.Bytes), old)
		m.Changed = s.NextVersion()
		m.Buffer, m.Morphs, buffer, morphs = buffer, morphs, m.Buffer, m.Morphs
	}
	d.RetireSet(&morphs)
	d.Retire(&buffer)
	return err
}
