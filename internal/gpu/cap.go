package gpu

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/plateau/plateau/internal/meter"
)

// unlimited is more than any device has, and can be added to without overflow.
const unlimited = math.MaxInt64 / 2

// A Shortage is the error of an allocation that the cap or the driver had no room for. It matches [meter.ErrOutOfMemory].
type Shortage struct {
	Bytes     int64 // of the allocation
	LiveBytes int64 // what was alive at the time
	cause     error
}

func (s *Shortage) Error() string {
	return fmt.Sprintf("allocating %d bytes of device memory: %v", s.Bytes, s.cause)
}

func (s *Shortage) Unwrap() error { return s.cause }

// IsShortage reports whether freeing device memory could mend an error.
func IsShortage(err error) bool {
	_, short := errors.AsType[*Shortage](err)
	return short
}

// Cap is the most device memory that may be reserved, or 0 for any amount.
func (d *Device) Cap() int64 { return d.config.CapBytes }

// SetCap changes the cap. What is reserved already stays.
func (d *Device) SetCap(bytes int64) { d.config.CapBytes = bytes }

// KeepHeadroom says whether allocations must leave the last part of the cap free, as room for resources to move into.
func (d *Device) KeepHeadroom(keep bool) { d.memory.keepsHeadroom = keep }

// KeepsHeadroom reports whether a shortage under a cap will be met by reclaiming memory and trying again.
func (d *Device) KeepsHeadroom() bool { return d.memory.keepsHeadroom && d.Cap() > 0 }

// Withhold makes [Device.Room] at most 0, so that what was just freed goes to the call that needed it.
func (d *Device) Withhold(on bool) { d.memory.withheld = on }

// ReservedBytes is the size of all blocks.
func (d *Device) ReservedBytes() int64 { return d.figures.ReservedBytes }

// LiveBytes is the memory that is in use and not retiring.
func (d *Device) LiveBytes() int64 { return d.figures.UsedBytes - d.memory.retiringBytes() }

// Room is how many more bytes of resources fit under the cap, or else in the driver's budget. It is
// negative if some should go. Under a cap it depends only on what is alive, and never on timing.
func (d *Device) Room() int64 {
	limit := d.Cap()
	if limit == 0 {
		limit = d.driverLimit()
	}
	room := int64(unlimited)
	if limit < unlimited {
		// An eighth is left for the holes in blocks, and the ring counts as fully grown.
		usable := limit - headroom(limit)
		room = usable - usable/8 - d.LiveBytes() + int64(d.Uploader.ring.Size) - int64(d.Uploader.mostRingBytes())
	}
	if d.memory.withheld {
		return min(room, 0)
	}
	return room
}

// OverDriverBudget is how far the renderer is into the headroom of the driver's budget. It is 0 under a cap.
func (d *Device) OverDriverBudget() int64 {
	if d.Cap() > 0 {
		return 0
	}
	limit := d.driverLimit()
	return max(d.memory.localBytes-(limit-headroom(limit)), 0)
}

// driverLimit is the part of the driver's budget that the rest of the process leaves. It is rounded, since the budget wavers.
func (d *Device) driverLimit() int64 {
	f := &d.figures
	if !d.Caps.MemoryBudget || f.driverBudgetBytes <= 0 {
		return unlimited
	}
	step := int64(floorPowerOfTwo(uint64(f.driverBudgetBytes)/32 + 1))
	return max(f.driverBudgetBytes-max(f.driverUsedBytes-d.memory.localBytes, 0), 0) / step * step
}

func headroom(limit int64) int64 { return min(limit/16, 2*mostBlockBytes) }

func floorPowerOfTwo(n uint64) uint64 { return 1 << bits.Len64(n) >> 1 }

// withinCap lowers the size of a block or of the ring to a sixteenth of the cap, but not below least.
func (d *Device) withinCap(size, least uint64) uint64 {
	if d.Cap() == 0 {
		return size
	}
	return max(min(size, floorPowerOfTwo(uint64(d.Cap())/16)), least)
}

// unreserved is the size of the largest block that the cap allows now.
func (m *allocator) unreserved() uint64 {
	limit := m.device.Cap()
	if limit == 0 {
		return math.MaxUint64
	}
	if m.keepsHeadroom && !m.moving {
		limit -= headroom(limit)
	}
	return uint64(max(limit-m.device.ReservedBytes(), 0))
}

// admit refuses a block that would pass the cap.
func (m *allocator) admit(size uint64) error {
	if size <= m.unreserved() {
		return nil
	}
	return fmt.Errorf("%w: %d bytes are reserved, and the cap is %d", meter.ErrOutOfMemory, m.device.ReservedBytes(), m.device.Cap())
}
