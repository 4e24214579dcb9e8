package resource

import (
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/table"
)

// MoveTexture copies a texture to new memory. Its materials follow it before the next frame, and frames in flight keep the old image.
func (s *Store) MoveTexture(slot uint32) error {
	d, t := s.Device, &s.Textures.Items[slot]
	if err := s.finishUploads(t.Ticket); err != nil {
		return err
	}
	moved, err := d.NewImage(t.ImageShape, t.Holder(), s.Textures.Name(slot))
	if err == nil {
		err = d.Uploader.CopyImage(&moved, &t.Image)
	}
	if err != nil {
		d.RetireImage(&moved)
		return err
	}
	s.replaced = append(s.replaced, t.Image)
	t.Image, t.moved = moved, true
	return nil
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
