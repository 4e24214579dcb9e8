package resource

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/shader"
)

// A History is what a view keeps from one frame to the next. Each part has memory only while a pass uses it.
type History struct {
	Previous PreviousFrame
	Frames   uint32 // drawn since the last cut; while it is 0, Previous means nothing

	Light, State, Gain KeptImage
	Actors             KeptActors
}

// A PreviousFrame is how a view was last drawn.
type PreviousFrame struct {
	Projection projection.Projection
	Constants  shader.View
	Origin     mgl64.Vec3
	Seconds    float64
	Number     uint32 // the scene's
}

// A KeptImage is an image of a history.
type KeptImage struct {
	gpu.Image
	Valid bool // It holds what the previous frame wrote.
}

// KeptActors is a copy of the table of poses, followed by one of the actors' rows.
type KeptActors struct {
	gpu.Buffer
	PoseBytes, RowBytes uint64
	Valid               bool
}

func (h *History) images() [3]*KeptImage { return [...]*KeptImage{&h.Light, &h.State, &h.Gain} }

// Cut makes the next frame start afresh. The memory stays.
func (h *History) Cut() {
	h.Frames, h.Actors.Valid = 0, false
	for _, image := range h.images() {
		image.Valid = false
	}
}

// Advance notes a frame that was recorded, and so has written every part that exists.
func (h *History) Advance(drawn *PreviousFrame) {
	h.Previous, h.Frames, h.Actors.Valid = *drawn, max(h.Frames+1, 1), h.Actors.Size > 0
	for _, image := range h.images() {
		image.Valid = image.Handle != 0
	}
}

func (h *History) bytes() int64 {
	total := int64(h.Actors.Size)
	for _, image := range h.images() {
		total += image.Bytes()
	}
	return total
}

func (s *Store) freeHistory(h *History) {
	s.Device.Retire(&h.Actors.Buffer)
	for _, image := range h.images() {
		s.Device.RetireImage(&image.Image)
	}
}

// FitHistoryImage gives an image of a history a shape, or frees it for the zero shape. A change loses its contents.
func (s *Store) FitHistoryImage(slot uint32, image *KeptImage, shape gpu.ImageShape) error {
	if shape.Width > 0 {
		shape = shape.WithDefaults()
	}
	if image.ImageShape == shape {
		return nil
	}
	s.Device.RetireImage(&image.Image)
	*image = KeptImage{}
	h := &s.Histories.Items[slot]
	if err := s.Histories.Charge(slot, h.bytes()); err != nil || shape.Width == 0 {
		return err
	}
	if err := s.AffordImages(s.Histories.Table, slot, h.bytes(), shape); err != nil {
		return err
	}
	made, err := s.Device.NewImage(shape, meter.Targets, s.Histories.Name(slot))
	if err != nil {
		return err
	}
	image.Image = made
	return s.Histories.Charge(slot, h.bytes())
}

// FitHistoryActors makes room in a history for tables of the given sizes, or frees it for none. A change loses its contents.
func (s *Store) FitHistoryActors(slot uint32, poseBytes, rowBytes uint64) error {
	h := &s.Histories.Items[slot]
	if h.Actors.PoseBytes == poseBytes && h.Actors.RowBytes == rowBytes {
		return nil
	}
	s.Device.Retire(&h.Actors.Buffer)
	h.Actors = KeptActors{}
	size := poseBytes + rowBytes
	if err := s.Histories.Charge(slot, h.bytes()); err != nil || size == 0 {
		return err
	}
	if err := s.Histories.Afford(slot, h.bytes()+s.bufferBytes(size)); err != nil {
		return err
	}
	buffer, err := s.Device.NewBuffer(gpu.Local, size, meter.Instances)
	if err != nil {
		return err
	}
	s.Device.NameBuffer(&buffer, s.Histories.Name(slot))
	h.Actors = KeptActors{Buffer: buffer, PoseBytes: poseBytes, RowBytes: rowBytes}
	return s.Histories.Charge(slot, h.bytes())
}
