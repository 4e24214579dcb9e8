package gpu

import (
	"cmp"
	"time"

	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/vk"
)

const (
	// The driver frees a finished submission on its own thread, so a reading taken at the fence can be high.
	settlePollInterval = 500 * time.Microsecond
	settleSteadyPolls  = 2
	settleMaxPolls     = 200
)

// Settle drains the device, gives spare memory back, and waits for the driver's own threads, so
// that the meters depend only on what is alive.
func (q *Queue) Settle() error {
	if err := q.Drain(); err != nil {
		return err
	}
	if q.retired.destroyedPipeline {
		// Lavapipe frees a destroyed pipeline at the next submission.
		q.retired.destroyedPipeline = false
		if err := q.begin(); err != nil {
			return err
		}
		if err := q.Drain(); err != nil {
			return err
		}
	}
	if err := q.device.GiveBackSpares(); err != nil {
		return err
	}
	q.device.memory.records = nil // Their number is that of a past peak of blocks.
	last := q.driverActivity()
	for steady, polls := 0, 0; steady < settleSteadyPolls && polls < settleMaxPolls; polls++ {
		time.Sleep(settlePollInterval)
		now := q.driverActivity()
		if steady++; now != last {
			steady, last = 0, now
		}
	}
	q.device.readDriverFigures()
	return nil
}

// driverActivity is a figure that changes when the driver frees something.
// MoltenVK ignores the callbacks, and frees a submission after it has
// signalled, so there the C heap is watched instead.
func (q *Queue) driverActivity() int64 {
	if !q.device.Caps.Callbacks {
		bytes, _ := procmem.CHeapBytes()
		return bytes
	}
	q.device.VK.HostCounters(&q.hostCounts)
	return q.hostCounts.Frees
}

// Exercise submits timestamps back to back, which brings lavapipe's memory to a level that repeats. It needs Caps.Timestamps.
//
// Lavapipe keeps a frame's binned triangles, which can be megabytes, in one of a few scenes until it
// next needs that scene. It takes a later scene only while the earlier ones are being drawn, and a
// timestamp is the least work that needs one. It also keeps a record for each submission that was
// ever in flight at once, so the greatest depth should be reached before a leak check's first reading.
//
// A scene is 64 KB and is never freed. Without the barrier, the scenes of all the submissions could
// be in use together, and on a busy machine their number would creep up like a leak.
func (u *Uploader) Exercise() error {
	const stampsInARow = 4
	d, e := u.device, u.Encoder()
	var timer Timer
	err := timer.Open(d)
	for first := uint32(0); first < maxSubmissions*stampsInARow && err == nil; first += stampsInARow {
		if err = u.Begin(); err == nil {
			d.VK.CmdResetQueryPool(e.commands, timer.pool, first, stampsInARow)
			e.BufferBarrier(Anything, Anything)
			e.FlushBarriers()
			for i := range uint32(stampsInARow) {
				d.VK.CmdWriteTimestamp2(e.commands, vk.PipelineStage2AllCommands, timer.pool, first+i)
			}
			err = d.Queue.Submit()
		}
	}
	err = cmp.Or(err, d.Queue.Drain())
	timer.Close(d)
	return err
}
