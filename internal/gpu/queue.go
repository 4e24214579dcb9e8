package gpu

import (
	"errors"
	"math"
	"time"

	"github.com/plateau/plateau/internal/hostalloc"
	"github.com/plateau/plateau/internal/vk"
)

const (
	// maxSubmissions caps what is in flight. Drivers keep a record for each submission that was ever
	// in flight at once.
	maxSubmissions = 4

	// While frames come at least this often, uploads are submitted with the next
	// frame. Otherwise they are submitted by whatever call finds the device idle,
	// or finds the batch full.
	frameInterval    = 100 * time.Millisecond
	batchBetween     = 4096
	batchWithNoFrame = 32
)

// The Queue submits batches, which it numbers from 1, and frees what was waiting for them. A batch is
// the uploader's commands, and then perhaps a frame's.
//
// MoltenVK signals the timeline semaphore before Metal has finished a command buffer, which does not
// retain what it uses. So on a portability driver, only a submission's fence says that it has finished.
type Queue struct {
	device         *Device
	handle         vk.Queue
	uploads, frame Encoder
	hasFrame       bool // The open batch has a frame.
	lastFrame      time.Time
	retired        retireQueue

	semaphore            vk.Semaphore
	slots                [maxSubmissions]submission
	submitted, completed uint64
	state                batchState
	operations           int  // uploads and releases since the last submission
	quiet                bool // the device is idle for good: nothing waits any more

	beginInfo  vk.CommandBufferBeginInfo
	submit     [1]vk.SubmitInfo2
	commands   [2]vk.CommandBufferSubmitInfo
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
	commands [2]vk.CommandBuffer // the uploader's and a frame's
	fence    [1]vk.Fence         // null unless Caps.Portability
	ringEnd  uint64
	dirty    bool // its pool still holds recorded commands
}

func (q *Queue) open() error {
	q.device.VK.HostCounters(&q.hostCounts)
	before := q.hostCounts.Allocations
	var err error
	q.semaphore, err = q.device.VK.CreateSemaphore(&vk.SemaphoreCreateInfo{
		SType: vk.StructureTypeSemaphoreCreateInfo,
		PNext: vk.Ptr(&vk.SemaphoreTypeCreateInfo{SType: vk.StructureTypeSemaphoreTypeCreateInfo, SemaphoreType: vk.SemaphoreTypeTimeline}),
	})
	if err != nil {
		return err
	}
	for i := range q.slots {
		slot := &q.slots[i]
		slot.pool, err = q.device.VK.CreateCommandPool(&vk.CommandPoolCreateInfo{
			SType: vk.StructureTypeCommandPoolCreateInfo, Flags: vk.CommandPoolCreateTransient, QueueFamilyIndex: q.device.family,
		})
		if err != nil {
			return err
		}
		for k := range slot.commands {
			slot.commands[k], err = q.device.VK.AllocateCommandBuffer(&vk.CommandBufferAllocateInfo{
				SType: vk.StructureTypeCommandBufferAllocateInfo, CommandPool: slot.pool, CommandBufferCount: 1,
			})
			if err != nil {
				return err
			}
		}
		if q.device.Caps.Portability {
			if slot.fence[0], err = q.device.VK.CreateFence(&vk.FenceCreateInfo{SType: vk.StructureTypeFenceCreateInfo}); err != nil {
				return err
			}
		}
	}
	// The loader counts through the callbacks even where the driver ignores them, so only device
	// objects tell.
	q.device.VK.HostCounters(&q.hostCounts)
	q.device.Caps.Callbacks = q.hostCounts.Allocations > before

	q.beginInfo = vk.CommandBufferBeginInfo{SType: vk.StructureTypeCommandBufferBeginInfo, Flags: vk.CommandBufferUsageOneTimeSubmit}
	q.wait = vk.SemaphoreWaitInfo{SType: vk.StructureTypeSemaphoreWaitInfo, SemaphoreCount: 1, PSemaphores: &q.semaphore, PValues: &q.waitValue}
	return nil
}

func (q *Queue) close() {
	for _, slot := range q.slots {
		for _, commands := range slot.commands {
			if commands != 0 {
				q.device.VK.FreeCommandBuffer(slot.pool, commands)
			}
		}
		q.device.VK.DestroyCommandPool(slot.pool)
		q.device.VK.DestroyFence(slot.fence[0])
	}
	q.device.VK.DestroySemaphore(q.semaphore)
}

func (q *Queue) slot(value uint64) *submission { return &q.slots[value%maxSubmissions] }

// Next is the number that the commands being recorded will be submitted under.
func (q *Queue) Next() uint64 { return q.submitted + 1 }

// begin makes sure that a command buffer is open.
func (q *Queue) begin() error {
	if q.device.lost != nil {
		return q.device.lost
	}
	if q.quiet {
		return errors.New("the device is closing")
	}
	if q.state == recording && !q.hasFrame {
		return nil
	}
	if err := q.Submit(); err != nil {
		return err
	}
	if q.Next() > maxSubmissions {
		if err := q.Wait(q.Next() - maxSubmissions); err != nil {
			return err
		}
	}
	slot := q.slot(q.Next())
	if err := q.reset(slot); err != nil {
		return err
	}
	slot.dirty = true
	// Both are begun now, so that a frame never fails with uploads that then cannot be ended.
	for i, e := range [...]*Encoder{&q.uploads, &q.frame} {
		e.api, e.caps, e.commands, e.timer = q.device.VK, &q.device.Caps, slot.commands[i], nil
		if err := q.device.VK.BeginCommandBuffer(e.commands, &q.beginInfo); err != nil {
			return q.device.Check(err)
		}
	}
	q.state, q.hasFrame = recording, false
	q.acquired.Semaphore, q.signals[1].Semaphore = 0, 0
	// Earlier frames may still be reading what this batch overwrites.
	q.uploads.BufferBarrier(Anything, Copying)
	q.uploads.FlushBarriers()
	return nil
}

// BeginFrame returns the encoder of a frame that ends the open batch. Nothing may be uploaded until it is submitted.
func (q *Queue) BeginFrame() (*Encoder, error) {
	err := q.begin()
	q.hasFrame = err == nil
	return &q.frame, err
}

func (q *Queue) reset(slot *submission) error {
	if !slot.dirty {
		return nil
	}
	err := q.device.VK.ResetCommandPool(slot.pool, 0)
	if err == nil && q.device.Caps.Portability {
		err = q.device.VK.ResetFences(slot.fence[:])
	}
	slot.dirty = err != nil
	return q.device.Check(err)
}

// Submit sends the open batch, if there is one.
func (q *Queue) Submit() error {
	if q.device.lost != nil || q.state == noBatch {
		return q.device.lost
	}
	slot := q.slot(q.Next())
	recorded := slot.commands[:1]
	if q.hasFrame {
		recorded = slot.commands[:]
	}
	if q.state == recording {
		if err := q.device.Uploader.flushRing(); err != nil {
			return err
		}
		for _, commands := range recorded {
			if err := q.device.VK.EndCommandBuffer(commands); err != nil {
				// The uploads in the command buffer are lost, and their sources
				// have gone, so the device counts as lost.
				return q.device.lose(q.device.Check(err))
			}
		}
		q.state = unsent
	}

	const info = vk.StructureTypeSemaphoreSubmitInfo
	for i, commands := range recorded {
		q.commands[i] = vk.CommandBufferSubmitInfo{SType: vk.StructureTypeCommandBufferSubmitInfo, CommandBuffer: commands}
	}
	q.signals[0] = vk.SemaphoreSubmitInfo{SType: info, Semaphore: q.semaphore, Value: q.Next(), StageMask: vk.PipelineStage2AllCommands}
	q.submit[0] = vk.SubmitInfo2{
		SType: vk.StructureTypeSubmitInfo2, CommandBufferInfoCount: uint32(len(recorded)), PCommandBufferInfos: &q.commands[0],
		SignalSemaphoreInfoCount: 1, PSignalSemaphoreInfos: &q.signals[0], PWaitSemaphoreInfos: &q.acquired,
	}
	if q.acquired.Semaphore != 0 {
		q.submit[0].WaitSemaphoreInfoCount = 1
	}
	if q.signals[1].Semaphore != 0 {
		q.submit[0].SignalSemaphoreInfoCount = 2
	}
	if err := q.device.VK.QueueSubmit2(q.handle, q.submit[:], slot.fence[0]); err != nil {
		return q.device.Check(err)
	}
	slot.ringEnd = q.device.Uploader.head
	q.submitted++
	q.state, q.operations, q.hasFrame = noBatch, 0, false
	return nil
}

// SubmitFrame sends the open batch, and notes that frames are being drawn.
func (q *Queue) SubmitFrame() error {
	const driverFiguresEvery = 32
	if q.Next()%driverFiguresEvery == 0 {
		q.device.readDriverFigures()
	}
	err := q.Submit()
	q.lastFrame = time.Now()
	return err
}

// Framing reports whether a frame was submitted a moment ago, so that another can be expected.
func (q *Queue) Framing() bool { return time.Since(q.lastFrame) < frameInterval }

// Wait blocks until the numbered submission has finished, and frees what was waiting for it.
func (q *Queue) Wait(value uint64) error {
	if value > q.submitted {
		if err := q.Submit(); err != nil {
			return err
		}
		value = q.submitted
	}
	if q.device.lost != nil || value <= q.completed {
		return q.device.lost
	}
	if err := q.await(value); err != nil {
		return q.device.Check(err)
	}
	return q.reached(value)
}

// await blocks until the submissions up to value have finished.
func (q *Queue) await(value uint64) (err error) {
	if !q.device.Caps.Portability {
		q.waitValue = value
		return q.device.VK.WaitSemaphores(&q.wait, math.MaxUint64)
	}
	for next := q.completed + 1; next <= value && err == nil; next++ {
		err = q.device.VK.WaitForFences(q.slot(next).fence[:], vk.True, math.MaxUint64)
	}
	return err
}

// finished returns the number up to which submissions have finished.
func (q *Queue) finished() (uint64, error) {
	if !q.device.Caps.Portability {
		return q.device.VK.GetSemaphoreCounterValue(q.semaphore)
	}
	for value := q.completed; value < q.submitted; value++ {
		if err := q.device.VK.GetFenceStatus(q.slot(value + 1).fence[0]); errors.Is(err, vk.NotReady) {
			return value, nil
		} else if err != nil {
			return 0, err
		}
	}
	return q.submitted, nil
}

// reached frees all that was waiting for submissions up to value.
func (q *Queue) reached(value uint64) (err error) {
	for q.completed < min(value, q.submitted) {
		q.completed++
		slot := q.slot(q.completed)
		q.device.Uploader.releaseRing(slot.ringEnd)
		if failed := q.reset(slot); failed != nil {
			err = failed
		}
	}
	q.collect()
	return err
}

// Collect frees what the device has finished with, without waiting.
func (q *Queue) Collect() error {
	if q.device.lost != nil || q.completed == q.submitted {
		q.collect()
		return q.device.lost
	}
	value, err := q.finished()
	if err != nil {
		return q.device.Check(err)
	}
	return q.reached(value)
}

// Poll keeps the queues draining when no frame is drawn. Every create and
// release calls it. It returns no error: what fails here is tried again by the
// next call that waits or submits, and that call reports it.
func (q *Queue) Poll() {
	if q.quiet || q.state == noBatch && q.completed == q.submitted && q.retired.count == 0 {
		return
	}
	q.device.VK.EnterPool()
	defer q.device.VK.LeavePool()
	if q.Collect() == nil && q.state != noBatch {
		due := q.completed == q.submitted || q.operations >= batchWithNoFrame
		if q.operations >= batchBetween || due && !q.Framing() {
			_ = q.Submit()
		}
	}
}

// Drain submits the open batch and waits until nothing is in flight or waiting to be freed.
func (q *Queue) Drain() error {
	if err := q.Wait(q.Next()); err != nil {
		return err
	}
	q.collect()
	return nil
}

// trim gives back what the command pools and the retire queue took at a past peak. The queue must be drained.
func (q *Queue) trim() error {
	if r := &q.retired; r.count == 0 && len(r.items) > initialRetirees {
		r.items, r.first = make([]retiree, initialRetirees), 0
	}
	for _, slot := range q.slots {
		if err := q.device.VK.ResetCommandPool(slot.pool, vk.CommandPoolResetReleaseResources); err != nil {
			return q.device.Check(err)
		}
	}
	return nil
}

// Quiesce ends all work for good, so that whatever is retired from now on is destroyed at once.
func (q *Queue) Quiesce() {
	if q.quiet {
		return
	}
	// Waiting may fail for want of memory, and a second way of waiting may not. A lost device is idle.
	if q.device.VK.DeviceWaitIdle() != nil && q.semaphore != 0 {
		_ = q.Wait(q.submitted)
	}
	q.quiet, q.state, q.completed = true, noBatch, q.submitted
	q.device.Uploader.releaseRing(q.device.Uploader.head)
	q.collect()
}
