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
	// or finds the batch full: of so many uploads and releases between frames, or with no frames.
	frameInterval    = 100 * time.Millisecond
	batchBetween     = 4096
	batchWithNoFrame = 32
)

// The Queue submits batches, which it numbers from 1, and frees what was waiting for them. A batch is
// the uploader's commands, and then perhaps a frame's. A batch with a frame goes to the driver on the
// render thread, and any other on the caller's, one at a time and in order.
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

	semaphore vk.Semaphore
	slots     [maxSubmissions]submission
	// Batches are submitted, then taken by the driver, and then completed. Only the outgoing one can be between the first two.
	submitted, taken, completed uint64
	recording                   bool       // The next submission's command buffers are open.
	shown                       *Swapchain // The open batch has acquired its image.
	operations                  int        // uploads and releases since the last submission
	quiesced                    bool       // The device is idle for good, so nothing waits any more.

	outgoing outgoing
	thread   renderThread
	failure  error // from the render thread, and not yet reported

	beginInfo  vk.CommandBufferBeginInfo
	wait       vk.SemaphoreWaitInfo
	waitValue  uint64
	hostCounts hostalloc.Counters
}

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
	q.uploads.api, q.frame.api = q.device.VK, q.device.VK
	if !q.device.config.NoRenderThread {
		q.frame.api, q.frame.deferred = q.device.VK.Recorder(&q.outgoing.frame), true
		q.thread.open(&q.outgoing, q.device.VK.Fork(), &q.device.Clock)
	}
	return nil
}

func (q *Queue) close() {
	q.thread.close()
	q.dropFrameStorage()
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

// Done reports whether the numbered submission is known to have finished.
func (q *Queue) Done(value uint64) bool { return value <= q.completed }

// begin makes sure that a command buffer is open.
func (q *Queue) begin() error {
	if q.device.lost != nil {
		return q.device.lost
	}
	if q.quiesced {
		return errors.New("the device is closing")
	}
	if q.recording && !q.hasFrame {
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
		e.caps, e.commands, e.timer = &q.device.Caps, slot.commands[i], nil
		if err := q.device.VK.BeginCommandBuffer(e.commands, &q.beginInfo); err != nil {
			return q.device.Check(err)
		}
	}
	q.recording = true
	// Earlier frames may still be reading what this batch overwrites.
	q.uploads.BufferBarrier(Anything, Copying)
	q.uploads.FlushBarriers()
	return nil
}

// BeginFrame returns the encoder of a frame that ends the open batch. Nothing may be uploaded until it is submitted.
func (q *Queue) BeginFrame() (*Encoder, error) {
	if err := q.begin(); err != nil {
		return nil, err
	}
	if err := q.CatchUp(); err != nil {
		return nil, err
	}
	q.hasFrame = true
	q.frame.kept.rewind()
	return &q.frame, nil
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

// Submit sends the open batch, if there is one. A batch that the queue had no memory for is offered again first.
func (q *Queue) Submit() error {
	if q.recording {
		if err := q.seal(); err != nil {
			return err
		}
	}
	return q.sendHere()
}

// SubmitFrame hands the open batch to the render thread, which also presents an image that the batch
// has acquired. It notes that frames are being drawn.
func (q *Queue) SubmitFrame() error {
	const driverFiguresEvery = 32
	if q.Next()%driverFiguresEvery == 0 {
		q.device.readDriverFigures()
	}
	defer func() { q.lastFrame = time.Now() }()
	if !q.hasFrame || !q.frame.deferred {
		return q.Submit()
	}
	if err := q.seal(); err != nil {
		return err
	}
	q.thread.busy = true
	q.thread.start <- struct{}{}
	return nil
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
	if value > q.taken {
		if err := q.CatchUp(); err != nil {
			return err
		}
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
	for value := q.completed; value < q.taken; value++ {
		if err := q.device.VK.GetFenceStatus(q.slot(value + 1).fence[0]); errors.Is(err, vk.NotReady) {
			return value, nil
		} else if err != nil {
			return 0, err
		}
	}
	return q.taken, nil
}

// reached frees all that was waiting for submissions up to value.
func (q *Queue) reached(value uint64) (err error) {
	for q.completed < min(value, q.taken) {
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
	if len(q.thread.done) > 0 {
		q.Join()
	}
	if q.device.lost != nil || q.completed == q.taken {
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
	if q.quiesced || !q.recording && q.completed == q.submitted && q.retired.count == 0 {
		return
	}
	q.device.VK.EnterPool()
	defer q.device.VK.LeavePool()
	if q.Collect() == nil && (q.recording || q.taken < q.submitted) {
		due := q.completed == q.taken && !q.thread.busy || q.operations >= batchWithNoFrame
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

// trim gives back what the command list, the command pools and the retire queue took at a past peak. The queue must be drained.
func (q *Queue) trim() error {
	q.dropFrameStorage()
	if r := &q.retired; r.count == 0 && len(r.items) > initialRetirees {
		r.items, r.first = make([]retiredResource, initialRetirees), 0
	}
	for _, slot := range q.slots {
		if err := q.device.VK.ResetCommandPool(slot.pool, vk.CommandPoolResetReleaseResources); err != nil {
			return q.device.Check(err)
		}
	}
	return nil
}

func (q *Queue) dropFrameStorage() { q.outgoing.frame, q.frame.kept = vk.CommandList{}, arguments{} }

// Quiesce ends all work for good, so that whatever is retired from now on is destroyed at once.
func (q *Queue) Quiesce() {
	if q.quiesced {
		return
	}
	q.Join()
	// Waiting may fail for want of memory, and a second way of waiting may not. A lost device is idle.
	if q.device.VK.DeviceWaitIdle() != nil && q.semaphore != 0 {
		_ = q.Wait(q.taken)
	}
	q.quiesced, q.recording, q.hasFrame, q.outgoing.next = true, false, false, sent
	q.taken, q.completed = q.submitted, q.submitted
	q.device.Uploader.releaseRing(q.device.Uploader.head)
	q.collect()
}
