package resource

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
)

// ErrReadbackFull means that every buffer of a read-back holds a picture.
var ErrReadbackFull = errors.New("every buffer holds a picture that has not been received")

// A Readback is a ring of buffers that frames copy one image into, and that the host reads in turn.
type Readback struct {
	Source    table.Ref // a target, which it holds; absent for the output
	Requested bool      // The next frame that is drawn copies the source.

	self         table.Ref // It is absent for one that is not in the ledger.
	ring         []frameCopy
	first, count int // of the copies that have not been received
}

// A PictureInfo describes the texels that a read-back returns.
type PictureInfo struct {
	Size  image.Point
	Float bool // They are half floats, and otherwise bytes. Both are in the order RGBA.
	Tag   uint64
}

func (p *PictureInfo) bytes() int {
	if p.Float {
		return 8 * p.Size.X * p.Size.Y
	}
	return 4 * p.Size.X * p.Size.Y
}

// A frameCopy is one frame's picture, or the reason why that frame could not copy it.
type frameCopy struct {
	PictureInfo
	buffer     gpu.Buffer
	blueFirst  bool
	submission uint64
	err        error
}

// OutputReadback returns a read-back of the output with one buffer, which no scope owns. Its maker must free it.
func OutputReadback() Readback { return Readback{ring: make([]frameCopy, 1)} }

// NewReadback makes a read-back that scope owns. Each buffer is made when it is first needed.
func (s *Store) NewReadback(scope ledger.Handle, name string, source table.Ref, buffers int) (ledger.Handle, error) {
	if source != 0 && !s.Textures.Items[source.Slot()].IsTarget() {
		return ledger.Handle{}, fmt.Errorf("texture %q is not a target", s.Textures.Name(source.Slot()))
	}
	h, slot, err := s.Readbacks.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	if source != 0 {
		s.Textures.Hold(source.Slot())
	}
	s.Readbacks.Items[slot] = Readback{Source: source, self: table.RefTo(slot), ring: make([]frameCopy, buffers)}
	return h, nil
}

// FreeReadback retires a read-back's buffers, and lets go of its source.
func (s *Store) FreeReadback(b *Readback) {
	for i := range b.ring {
		s.Device.Retire(&b.ring[i].buffer)
	}
	if b.Source != 0 {
		s.Textures.Drop(b.Source.Slot())
	}
	*b = Readback{}
}

func (b *Readback) at(i int) *frameCopy { return &b.ring[(b.first+i)%len(b.ring)] }

// Pending counts the pictures that were requested and have not been received.
func (b *Readback) Pending() int {
	if b.Requested {
		return b.count + 1
	}
	return b.count
}

// Request has the next frame copy the source. A second request before that frame only changes the tag.
func (b *Readback) Request(tag uint64) error {
	if b.count == len(b.ring) {
		return ErrReadbackFull
	}
	b.Requested, b.at(b.count).Tag = true, tag
	return nil
}

// Answer ends the request, with the submission that makes the copy or with the reason why none does.
func (b *Readback) Answer(submission uint64, err error) {
	c := b.at(b.count)
	c.submission, c.err = submission, err
	b.Requested, b.count = false, b.count+1
}

// Destination is where the requested copy goes, after [Store.FitReadback].
func (b *Readback) Destination() gpu.Span { return b.at(b.count).buffer.Whole() }

// FitReadback gives the requested copy a buffer of the size that an image needs.
func (s *Store) FitReadback(b *Readback, shape gpu.ImageShape) (err error) {
	c := b.at(b.count)
	had := c.bytes()
	c.Size, c.Float, c.blueFirst = shape.Bounds(0).Max, shape.Format == vk.FormatR16g16b16a16Sfloat, shape.Format == vk.FormatB8g8r8a8Srgb
	if c.buffer.Size > 0 && c.bytes() == had {
		return nil
	}
	s.dropBuffer(b, c)
	if b.self != 0 {
		if err := s.Readbacks.Afford(b.self.Slot(), b.bytes()+s.bufferBytes(uint64(c.bytes()))); err != nil {
			return err
		}
	}
	if c.buffer, err = s.Device.NewBuffer(gpu.ToHost, uint64(c.bytes()), meter.Staging); err != nil {
		return err
	}
	if b.self != 0 {
		s.Device.NameBuffer(&c.buffer, s.Readbacks.Name(b.self.Slot()))
	}
	if err = s.chargeReadback(b); err != nil {
		s.dropBuffer(b, c)
	}
	return err
}

func (b *Readback) bytes() (total int64) {
	for i := range b.ring {
		total += int64(b.ring[i].buffer.Size)
	}
	return total
}

func (s *Store) chargeReadback(b *Readback) error {
	if b.self == 0 {
		return nil
	}
	return s.Readbacks.Charge(b.self.Slot(), b.bytes())
}

func (s *Store) dropBuffer(b *Readback, c *frameCopy) {
	s.Device.Retire(&c.buffer)
	_ = s.chargeReadback(b) // A smaller charge is never refused.
}

// trimReadbacks frees the buffers that hold no picture.
func (s *Store) trimReadbacks() {
	for i := range s.Readbacks.Items {
		b := &s.Readbacks.Items[i]
		for k := b.count; k < len(b.ring); k++ {
			s.dropBuffer(b, b.at(k))
		}
	}
}

// Receive takes the oldest picture if the device has finished it, and never waits. It reuses the
// storage of *texels where that is large enough. A request that failed gives its tag and its error.
func (s *Store) Receive(b *Readback, info *PictureInfo, texels *[]byte) (ok bool, err error) {
	if b.count == 0 {
		return false, nil
	}
	c := b.at(0)
	if err := s.Device.Queue.Collect(); err != nil || !s.Device.Queue.Done(c.submission) {
		return false, err
	}
	b.first, b.count, info.Tag = (b.first+1)%len(b.ring), b.count-1, c.Tag
	if c.err != nil {
		return false, c.err
	}
	if err := s.Device.Invalidate(&c.buffer); err != nil {
		return false, err
	}
	*info, *texels = c.PictureInfo, slices.Grow((*texels)[:0], c.bytes())[:c.bytes()]
	if copy(*texels, c.buffer.Bytes()); c.blueFirst {
		for rest := *texels; len(rest) >= 4; rest = rest[4:] {
			binary.BigEndian.PutUint32(rest, bits.RotateLeft32(binary.LittleEndian.Uint32(rest), 8))
		}
	}
	return true, nil
}
