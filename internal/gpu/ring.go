package gpu

import (
	"cmp"
	"fmt"
	"math/bits"

	"github.com/plateau/plateau/internal/meter"
)

const (
	defaultRingBytes = 32 << 20
	// A piece is a quarter of the ring, and must hold a row of the widest half-float image.
	minRingBytes = 1 << 20
	ringAlign    = 16 // the largest texel block
)

func (u *Uploader) open() error { return u.replaceRing(minRingBytes) }

// mostRingBytes is the size that the ring may grow to.
func (u *Uploader) mostRingBytes() uint64 {
	return u.device.withinCap(max(cmp.Or(u.device.config.RingBytes, defaultRingBytes), minRingBytes), minRingBytes)
}

// MaxPieceBytes is the most that one call to [Uploader.Stage] can take. It is a quarter of the ring
// when fully grown, or as it is if the cap leaves it no room to grow.
func (u *Uploader) MaxPieceBytes() int {
	size := u.mostRingBytes()
	if size > u.device.memory.unreserved() {
		size = max(u.ring.Size, minRingBytes)
	}
	return int(size/4) &^ 255
}

// growRing makes the ring larger, so that it holds a few pieces of a size.
func (u *Uploader) growRing(piece uint64) error {
	return u.replaceRing(min(1<<bits.Len64(max(2*u.ring.Size, 4*piece, minRingBytes)-1), u.mostRingBytes()))
}

// replaceRing makes a new ring, and retires the old one behind the copies that read it. When the ring
// grows depends on timing, so this is not among the allocations that Config.Allocating counts.
func (u *Uploader) replaceRing(size uint64) error {
	d := u.device
	if err := u.flushRing(); err != nil {
		return err
	}
	r := d.bufferRequest(ToDevice, size, meter.Staging)
	b, err := d.memory.newBlock(r, r.size, true)
	if err != nil {
		return d.memory.shortage(r, err)
	}
	d.Retire(&u.ring)
	u.ring = d.memory.take(b, r).buffer()
	d.NameBuffer(&u.ring, "upload ring")
	u.tail = u.head
	u.countStaging()
	return nil
}

// shrinkRing takes the ring back to its first size. The queue must be drained.
func (u *Uploader) shrinkRing() error {
	if u.ring.Size == minRingBytes {
		return nil
	}
	// The old one goes first, so that this needs no room. If the new one fails, the next upload makes it.
	u.device.Retire(&u.ring)
	u.device.Queue.collect()
	return u.open()
}

// reserve takes size bytes of the ring, and leaves a command buffer open. A ring that is full grows if
// it may, and otherwise waits for the device.
func (u *Uploader) reserve(size uint64) (at uint64, err error) {
	if most := max(u.ring.Size, u.mostRingBytes()); size > most {
		return 0, fmt.Errorf("%d bytes do not fit in the staging ring of %d", size, most)
	}
	if size > u.ring.Size || u.ring.Size == 0 {
		if err := u.growRing(size); err != nil {
			return 0, err
		}
	}
	for {
		if err := u.Begin(); err != nil {
			return 0, err
		}
		start := AlignUp(u.head, ringAlign)
		// An empty ring starts over, so light use touches few pages.
		if at = start % u.ring.Size; at+size > u.ring.Size || at > 0 && u.head == u.tail {
			start, at = start+u.ring.Size-at, 0
		}
		if u.head == u.tail {
			u.tail, u.flushed = start, start
		}
		if start+size-u.tail <= u.ring.Size {
			u.head = start + size
			u.device.Queue.operations++
			u.countStaging()
			return at, nil
		}
		if most := u.mostRingBytes(); u.ring.Size < most && most <= u.device.memory.unreserved() && u.growRing(size) == nil {
			continue
		}
		if err := u.device.Queue.Wait(u.device.Queue.completed + 1); err != nil {
			return 0, err
		}
	}
}

func (u *Uploader) releaseRing(end uint64) {
	u.tail = max(u.tail, end)
	u.countStaging()
}

func (u *Uploader) countStaging() {
	u.device.figures.Lock()
	u.device.figures.StagingInUseBytes = int64(u.head - u.tail)
	u.device.figures.Unlock()
}

func (u *Uploader) flushRing() error {
	for u.flushed < u.head {
		from := u.flushed % u.ring.Size
		size := min(u.head-u.flushed, u.ring.Size-from)
		if err := u.device.Flush(&u.ring, from, from+size); err != nil {
			return err
		}
		u.flushed += size
	}
	return nil
}
