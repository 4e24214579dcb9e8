package gpu

import (
	"errors"
	"math"
	"time"

	"github.com/plateau/plateau/internal/hostalloc"
	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/vk"
)

const (
	// maxSubmissions caps what is in flight. Drivers keep a record for each submission that was ever
	// in flight at once.
	maxSubmissions = 4

	// While frames come at least this often, uploads ride with the next one. Otherwise they are
	// submitted by whatever call finds the device idle, or finds the batch full.
	frameInterval    = 100 * time.Millisecond
	batchBetween     = 4096
	batchWithNoFrame = 32

	// The driver frees a finished submission on its own thread, so a reading taken at the fence can be high.
	settlePollInterval = 500 * time.Microsecond
	settleSteadyPolls  = 2
	settleMaxPolls     = 200
)

// The timeline numbers submissions from 1. Uploads and the frame that follows them are recorded
// into one command buffer, so the queue's order is the order of the calls.
//
// MoltenVK signals the semaphore before Metal has finished a command buffer, which does not retain
// what it uses. So on a portability driver, only a submission's fence says that it has finished.
type timeline struct {
	semaphore            vk.Semaphore
	slots                [maxSubmissions]submission
	submitted, completed uint64
	state                batchState
	operations           int   // uploads and releases since the last submission
	deferred             error // from a call that had no result to put it in
	quiet                bool  // the device is idle for good: nothing waits any more

	begin      vk.CommandBufferBeginInfo
	submit     [1]vk.SubmitInfo2
	commands   vk.CommandBufferSubmitInfo
	acquired   vk.SemaphoreSubmitInfo
	signals    [2]vk.SemaphoreSubmitInfo
	wait       vk.SemaphoreWaitInfo
	waitValue  uint64
	hostCounts hostalloc.Counters
}

type batchState uint8

const (
	noBatch   batchState = iota
	recording            // the next submission's command buffer is open
	unsent               // it is closed, and the queue had no memory for it; it is offered again
)

type submission struct {
	pool     vk.CommandPool
	commands vk.CommandBuffer
	fence    [1]vk.Fence // null unless Info.Portability
	ringEnd  uint64
	dirty    bool // its pool still holds recorded commands
}

func (d *Device) openTimeline() error {
	t := &d.timeline
	d.VK.HostCounters(&t.hostCounts)
	before := t.hostCounts.Allocations
	var err error
	t.semaphore, err = d.VK.CreateSemaphore(&vk.SemaphoreCreateInfo{
		SType: vk.StructureTypeSemaphoreCreateInfo,
		PNext: vk.Ptr(&vk.SemaphoreTypeCreateInfo{SType: vk.StructureTypeSemaphoreTypeCreateInfo, SemaphoreType: vk.SemaphoreTypeTimeline}),
	})
	if err != nil {
		return err
	}
	for i := range t.slots {
		slot := &t.slots[i]
		slot.pool, err = d.VK.CreateCommandPool(&vk.CommandPoolCreateInfo{
			SType: vk.StructureTypeCommandPoolCreateInfo, Flags: vk.CommandPoolCreateTransient, QueueFamilyIndex: d.family,
		})
		if err != nil {
			return err
		}
		slot.commands, err = d.VK.AllocateCommandBuffer(&vk.CommandBufferAllocateInfo{
			SType: vk.StructureTypeCommandBufferAllocateInfo, CommandPool: slot.pool, CommandBufferCount: 1,
		})
		if err != nil {
			return err
		}
		if d.Info.Portability {
			if slot.fence[0], err = d.VK.CreateFence(&vk.FenceCreateInfo{SType: vk.StructureTypeFenceCreateInfo}); err != nil {
				return err
			}
		}
	}
	// The loader counts through the callbacks even where the driver ignores them, so only device
	// objects tell.
	d.VK.HostCounters(&t.hostCounts)
	d.Info.Callbacks = t.hostCounts.Allocations > before

	t.begin = vk.CommandBufferBeginInfo{SType: vk.StructureTypeCommandBufferBeginInfo, Flags: vk.CommandBufferUsageOneTimeSubmit}
	t.wait = vk.SemaphoreWaitInfo{SType: vk.StructureTypeSemaphoreWaitInfo, SemaphoreCount: 1, PSemaphores: &t.semaphore, PValues: &t.waitValue}
	return nil
}

func (d *Device) closeTimeline() {
	for _, slot := range d.timeline.slots {
		if slot.commands != 0 {
			d.VK.FreeCommandBuffer(slot.pool, slot.commands)
		}
		d.VK.DestroyCommandPool(slot.pool)
		d.VK.DestroyFence(slot.fence[0])
	}
	d.VK.DestroySemaphore(d.timeline.semaphore)
}

func (t *timeline) slot(value uint64) *submission { return &t.slots[value%maxSubmissions] }

// Next is the number that the commands being recorded will be submitted under.
func (d *Device) Next() uint64 { return d.timeline.submitted + 1 }

// Commands is the open command buffer. It is valid from [Device.Begin] to the next submission.
func (d *Device) Commands() vk.CommandBuffer { return d.timeline.slot(d.Next()).commands }

// Begin makes sure that a command buffer is open.
func (d *Device) Begin() error {
	t := &d.timeline
	if d.lost != nil {
		return d.lost
	}
	if t.quiet {
		return errors.New("the device is closing")
	}
	if t.state == recording {
		return nil
	}
	if err := d.Submit(); err != nil {
		return err
	}
	if d.Next() > maxSubmissions {
		if err := d.Wait(d.Next() - maxSubmissions); err != nil {
			return err
		}
	}
	slot := t.slot(d.Next())
	if err := d.reset(slot); err != nil {
		return err
	}
	slot.dirty = true
	if err := d.VK.BeginCommandBuffer(slot.commands, &t.begin); err != nil {
		return d.Check(err)
	}
	t.state = recording
	t.acquired.Semaphore, t.signals[1].Semaphore = 0, 0
	// Earlier frames may still be reading what this batch overwrites.
	d.Barrier(AnyWork, Copies)
	return nil
}

func (d *Device) reset(slot *submission) error {
	if !slot.dirty {
		return nil
	}
	err := d.VK.ResetCommandPool(slot.pool, 0)
	if err == nil && d.Info.Portability {
		err = d.VK.ResetFences(slot.fence[:])
	}
	slot.dirty = err != nil
	return d.Check(err)
}

// Submit sends the open batch, if there is one.
func (d *Device) Submit() error {
	t := &d.timeline
	if d.lost != nil || t.state == noBatch {
		return d.lost
	}
	slot := t.slot(d.Next())
	if t.state == recording {
		if err := d.flushRing(); err != nil {
			return err
		}
		if err := d.VK.EndCommandBuffer(slot.commands); err != nil {
			// The uploads in it are gone, and their sources with them, so nothing can be trusted.
			return d.lose(d.Check(err))
		}
		t.state = unsent
	}

	const info = vk.StructureTypeSemaphoreSubmitInfo
	t.commands = vk.CommandBufferSubmitInfo{SType: vk.StructureTypeCommandBufferSubmitInfo, CommandBuffer: slot.commands}
	t.signals[0] = vk.SemaphoreSubmitInfo{SType: info, Semaphore: t.semaphore, Value: d.Next(), StageMask: vk.PipelineStage2AllCommands}
	t.submit[0] = vk.SubmitInfo2{
		SType: vk.StructureTypeSubmitInfo2, CommandBufferInfoCount: 1, PCommandBufferInfos: &t.commands,
		SignalSemaphoreInfoCount: 1, PSignalSemaphoreInfos: &t.signals[0], PWaitSemaphoreInfos: &t.acquired,
	}
	if t.acquired.Semaphore != 0 {
		t.submit[0].WaitSemaphoreInfoCount = 1
	}
	if t.signals[1].Semaphore != 0 {
		t.submit[0].SignalSemaphoreInfoCount = 2
	}
	if err := d.VK.QueueSubmit2(d.queue, t.submit[:], slot.fence[0]); err != nil {
		return d.Check(err)
	}
	slot.ringEnd = d.ring.head
	t.submitted++
	t.state, t.operations = noBatch, 0
	return nil
}

// SubmitFrame sends the open batch, and notes that frames are being drawn.
func (d *Device) SubmitFrame() error {
	const driverFiguresEvery = 32
	if d.Next()%driverFiguresEvery == 0 {
		d.readDriverFigures()
	}
	err := d.Submit()
	d.lastFrame = time.Now()
	return err
}

// Framing reports whether a frame was submitted a moment ago, so that another can be expected.
func (d *Device) Framing() bool { return time.Since(d.lastFrame) < frameInterval }

// Wait blocks until the numbered submission has finished, and frees what was waiting for it.
func (d *Device) Wait(value uint64) error {
	t := &d.timeline
	if value > t.submitted {
		if err := d.Submit(); err != nil {
			return err
		}
		value = t.submitted
	}
	if d.lost != nil || value <= t.completed {
		return d.lost
	}
	if err := d.await(value); err != nil {
		return d.Check(err)
	}
	return d.reached(value)
}

// await blocks until the submissions up to value have finished.
func (d *Device) await(value uint64) (err error) {
	t := &d.timeline
	if !d.Info.Portability {
		t.waitValue = value
		return d.VK.WaitSemaphores(&t.wait, math.MaxUint64)
	}
	for next := t.completed + 1; next <= value && err == nil; next++ {
		err = d.VK.WaitForFences(t.slot(next).fence[:], vk.True, math.MaxUint64)
	}
	return err
}

// finished returns the number up to which submissions have finished.
func (d *Device) finished() (uint64, error) {
	t := &d.timeline
	if !d.Info.Portability {
		return d.VK.GetSemaphoreCounterValue(t.semaphore)
	}
	for value := t.completed; value < t.submitted; value++ {
		if err := d.VK.GetFenceStatus(t.slot(value + 1).fence[0]); errors.Is(err, vk.NotReady) {
			return value, nil
		} else if err != nil {
			return 0, err
		}
	}
	return t.submitted, nil
}

// reached frees all that was waiting for submissions up to value.
func (d *Device) reached(value uint64) (err error) {
	t := &d.timeline
	for t.completed < min(value, t.submitted) {
		t.completed++
		slot := t.slot(t.completed)
		d.releaseRing(slot.ringEnd)
		if failed := d.reset(slot); failed != nil {
			err = failed
		}
	}
	d.collect()
	return err
}

// Collect frees what the device has finished with, without waiting.
func (d *Device) Collect() error {
	t := &d.timeline
	if d.lost != nil || t.completed == t.submitted {
		d.collect()
		return d.lost
	}
	value, err := d.finished()
	if err != nil {
		return d.Check(err)
	}
	return d.reached(value)
}

// Poll keeps the queues draining when no frame is drawn. Every create and release calls it. It reports
// nothing: what fails here is tried again by the next call that waits or submits, which does.
func (d *Device) Poll() {
	t := &d.timeline
	if t.quiet || t.state == noBatch && t.completed == t.submitted && d.retired.count == 0 {
		return
	}
	d.VK.EnterPool()
	defer d.VK.LeavePool()
	if d.Collect() == nil && t.state != noBatch {
		due := t.completed == t.submitted || t.operations >= batchWithNoFrame
		if t.operations >= batchBetween || due && !d.Framing() {
			_ = d.Submit()
		}
	}
}

// Drain submits the open batch and waits until nothing is in flight or waiting to be freed.
func (d *Device) Drain() error {
	if err := d.Wait(d.Next()); err != nil {
		return err
	}
	d.collect()
	return nil
}

// Settle drains the device, gives spare memory back, and waits for the driver's own threads, so
// that the meters depend only on what is alive.
func (d *Device) Settle() error {
	if err := d.Drain(); err != nil {
		return err
	}
	if d.retired.destroyedPipeline {
		// Lavapipe frees a destroyed pipeline at the next submission.
		d.retired.destroyedPipeline = false
		if err := d.Begin(); err != nil {
			return err
		}
		if err := d.Drain(); err != nil {
			return err
		}
	}
	d.dropSpares()
	last := d.driverActivity()
	for steady, polls := 0, 0; steady < settleSteadyPolls && polls < settleMaxPolls; polls++ {
		time.Sleep(settlePollInterval)
		now := d.driverActivity()
		if steady++; now != last {
			steady, last = 0, now
		}
	}
	d.readDriverFigures()
	return nil
}

// Trim drains the device, and gives back all that it kept from busier times.
func (d *Device) Trim() error {
	if err := d.Drain(); err != nil {
		return err
	}
	d.dropSpares()
	d.trimLists()
	for _, slot := range d.timeline.slots {
		if err := d.VK.ResetCommandPool(slot.pool, vk.CommandPoolResetReleaseResources); err != nil {
			return d.Check(err)
		}
	}
	return nil
}

// driverActivity is a figure that changes when the driver frees something. MoltenVK ignores the
// callbacks, and frees a submission after it has signalled, so there the C heap has to tell.
func (d *Device) driverActivity() int64 {
	if !d.Info.Callbacks {
		bytes, _ := procmem.CHeapBytes()
		return bytes
	}
	d.VK.HostCounters(&d.timeline.hostCounts)
	return d.timeline.hostCounts.Frees
}

// Quiesce ends all work for good, so that whatever is retired from now on is destroyed at once.
func (d *Device) Quiesce() {
	t := &d.timeline
	if t.quiet {
		return
	}
	// Waiting may fail for want of memory, and a second way of waiting may not. A lost device is idle.
	if d.VK.DeviceWaitIdle() != nil && t.semaphore != 0 {
		_ = d.Wait(t.submitted)
	}
	t.quiet, t.state, t.completed = true, noBatch, t.submitted
	d.releaseRing(d.ring.head)
	d.collect()
}
