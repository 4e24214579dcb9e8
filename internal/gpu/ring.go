package gpu

import (
	"cmp"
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
