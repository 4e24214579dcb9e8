package stage

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/blueprint"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/offset"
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

	posers [maxHands]blueprint.Poser // the first is the driving goroutine's
}

func (s *Stage) openPoses() error {
	p := &s.Poses
	if err := p.resize(s.Device, initialPoseVectors); err != nil {
		return err
	}
	p.ranges.Reset(initialPoseVectors)
	zero, err := s.allocatePose(1)
	p.edit(zero)
	return err
}

func (s *Stage) allocatePose(vectors int) (offset.Range, error) {
	p, size := &s.Poses, uint64(max(vectors, 1))
	if r, ok := p.ranges.Alloc(size, 1); ok {
		return r, nil
	}
	limit := uint64(s.Device.Info.Limits.MaxStorageBufferRange) / vectorBytes
	grown := min(max(2*p.ranges.Size(), p.ranges.Size()+size), limit)
	if p.ranges.End()+size > grown {
		return offset.Range{}, fmt.Errorf("poses: %w: the device can hold %d bytes of them", ledger.ErrPoolFull, limit*vectorBytes)
	}
	if err := p.resize(s.Device, int(grown)); err != nil {
		return offset.Range{}, err
	}
	p.ranges.Grow(grown)
	r, _ := p.ranges.Alloc(size, 1) // the new end holds it
	return r, nil
}

func (s *Stage) freePose(r offset.Range) {
	if r.Size > 0 {
		s.Poses.ranges.Free(r)
	}
}

// At returns the vectors of a range.
func (p *Poses) At(r offset.Range) []mgl32.Vec4 { return p.Host[r.Offset:][:r.Size] }

// edit is At for a range that is about to change.
func (p *Poses) edit(r offset.Range) []mgl32.Vec4 {
	p.markRange(int(r.Offset), int(r.Size))
	return p.At(r)
}

// trimPoses moves the poses in use to a table that just holds them, so that one made at a peak does
// not keep the peak's table.
func (s *Stage) trimPoses() error {
	p, a := &s.Poses, &s.Actors
	p.posers = [maxHands]blueprint.Poser{}
	old, size := p.Host, max(p.ranges.Used(), initialPoseVectors)
	if size >= p.ranges.Size() {
		p.ranges.Trim()
		return nil
	}
	if err := p.resize(s.Device, int(size)); err != nil {
		return err
	}
	p.ranges = offset.Allocator{}
	p.ranges.Reset(size)
	move := func(r *offset.Range) {
		from := old[r.Offset:][:r.Size]
		*r, _ = p.ranges.Alloc(r.Size, 1) // the size is their sum
		copy(p.At(*r), from)
	}
	move(&offset.Range{Size: 1}) // the zero vector
	for i := range s.Models.Items {
		move(&s.Models.Items[i].Rest)
	}
	for slot := range uint32(len(a.states)) {
		if !a.states[slot].live {
			continue
		}
		row, pose := &a.Rows.Host[slot], s.ModelOf(slot).Rest
		if x := a.extraOf(slot); x != nil {
			move(&x.pose)
			move(&x.params)
			row.Params, pose = uint32(x.params.Offset), cmp.Or(x.pose, pose)
		}
		row.Pose = uint32(pose.Offset)
		a.Rows.mark(slot)
	}
	return nil
}
