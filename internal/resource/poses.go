package resource

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/workers"
)

const (
	vectorBytes        = 16
	initialPoseVectors = 16 << 10
)

// Poses is the table of vectors that holds every pose, and each actor's parameters. Its first
// vector stays zero, for actors that have none.
type Poses struct {
	Mirror[mgl32.Vec4]
	ranges offset.Allocator

	device *gpu.Device

	// Posers holds each worker's scratch memory. The first belongs to the
	// goroutine that drives the renderer.
	Posers [workers.Max]modeldata.Poser
}

func (p *Poses) open(d *gpu.Device) error {
	p.device = d
	if err := p.Resize(p.device, initialPoseVectors); err != nil {
		return err
	}
	p.ranges.Reset(initialPoseVectors)
	zero, err := p.Allocate(1)
	p.Edit(zero)
	return err
}

// Allocate takes a range of vectors, and grows the table if it must.
func (p *Poses) Allocate(vectors int) (offset.Range, error) {
	size := uint64(max(vectors, 1))
	if r, ok := p.ranges.Alloc(size, 1); ok {
		return r, nil
	}
	limit := uint64(p.device.Caps.Limits.MaxStorageBufferRange) / vectorBytes
	grown := min(max(2*p.ranges.Size(), p.ranges.Size()+size), limit)
	if p.ranges.End()+size > grown {
		return offset.Range{}, fmt.Errorf("poses: %w: the device can hold %d bytes of them", ledger.ErrPoolFull, limit*vectorBytes)
	}
	if err := p.Resize(p.device, int(grown)); err != nil {
		return offset.Range{}, err
	}
	p.ranges.Grow(grown)
	r, _ := p.ranges.Alloc(size, 1) // The table has just grown enough to hold it.
	return r, nil
}

// Free gives a range back. An empty one is ignored.
func (p *Poses) Free(r offset.Range) {
	if r.Size > 0 {
		p.ranges.Free(r)
	}
}

// At returns the vectors of a range.
func (p *Poses) At(r offset.Range) []mgl32.Vec4 { return p.Host[r.Offset:][:r.Size] }

// Edit is At for a range that is about to change.
func (p *Poses) Edit(r offset.Range) []mgl32.Vec4 {
	p.MarkRange(int(r.Offset), int(r.Size))
	return p.At(r)
}

// Reserve makes room in the allocator for more ranges, so that taking them
// makes no Go allocation.
func (p *Poses) Reserve(ranges int) { p.ranges.Reserve(ranges) }

// TrimPoses moves the poses in use to a table that just holds them, which frees
// the memory of a past peak. If it moves the models' poses, it calls moveOthers
// to move every other range.
func (s *Store) TrimPoses(moveOthers func(move func(*offset.Range))) error {
	p := &s.Poses
	p.Posers = [workers.Max]modeldata.Poser{}
	old, size := p.Host, max(p.ranges.Used(), initialPoseVectors)
	if size >= p.ranges.Size() {
		p.ranges.Trim()
		return nil
	}
	if err := p.Resize(s.Device, int(size)); err != nil {
		return err
	}
	p.ranges = offset.Allocator{}
	p.ranges.Reset(size)
	move := func(r *offset.Range) {
		from := old[r.Offset:][:r.Size]
		*r, _ = p.ranges.Alloc(r.Size, 1) // The size is their sum.
		copy(p.At(*r), from)
	}
	move(&offset.Range{Size: 1}) // This is the zero vector.
	for i := range s.Models.Items {
		move(&s.Models.Items[i].Rest)
	}
	moveOthers(move)
	return nil
}
