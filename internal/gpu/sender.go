package gpu

import (
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/internal/workers"
)

// An outgoing batch is all that the driver needs to take a closed batch. Whoever sends it reads nothing else.
type outgoing struct {
	queue    vk.Queue
	frame    vk.CommandList // A frame's commands wait here until they are replayed into their buffer.
	commands [2]vk.CommandBufferSubmitInfo
	acquired vk.SemaphoreSubmitInfo
	signals  [2]vk.SemaphoreSubmitInfo
	submit   [1]vk.SubmitInfo2
	fence    vk.Fence
	shown    *Swapchain // It is nil unless the batch draws into a window's image.
	present  vk.PresentInfoKHR

	next step  // the step that failed, or is yet to be taken
	err  error // why it failed
}

// A step is a part of sending a batch.
type step uint8

const (
	sent step = iota
	ending
	submitting
	presenting
)

// send takes the steps that are left, until one fails.
func (o *outgoing) send(api *vk.API) {
	api.EnterPool()
	defer api.LeavePool()
	if o.next == ending {
		api.Replay(&o.frame)
		for _, c := range o.commands[:o.submit[0].CommandBufferInfoCount] {
			if o.err = api.EndCommandBuffer(c.CommandBuffer); o.err != nil {
				return
			}
		}
	}
	o.next = submitting
	if o.err = api.QueueSubmit2(o.queue, o.submit[:], o.fence); o.err != nil {
		return
	}
	if o.next = presenting; o.shown != nil {
		o.err = api.QueuePresentKHR(o.queue, &o.present)
	}
}

// The renderThread sends frames. While it is busy, the outgoing batch, its command pool, the queue
// and the swapchain are its own.
type renderThread struct {
	start, done chan struct{}
	busy        bool
}

func (t *renderThread) open(batch *outgoing, api *vk.API, clock *workers.Clock) {
	start, done := make(chan struct{}, 1), make(chan struct{}, 1)
	t.start, t.done = start, done
	go func() {
		defer close(done)
		for range start {
			work := clock.Begin()
			batch.send(api)
			work.End()
			done <- struct{}{}
		}
	}()
}

// close ends the thread, which must not be busy.
func (t *renderThread) close() {
	if t.start != nil {
		close(t.start)
		<-t.done
		*t = renderThread{}
	}
}

// seal closes the open batch, and makes it the outgoing one.
func (q *Queue) seal() error {
	if err := q.CatchUp(); err != nil {
		return err
	}
	if err := q.device.Uploader.flushRing(); err != nil {
		return err
	}
	const info = vk.StructureTypeSemaphoreSubmitInfo
	o, slot := &q.outgoing, q.slot(q.Next())
	o.queue, o.fence, o.shown, o.next = q.handle, slot.fence[0], q.shown, ending
	for i, commands := range slot.commands {
		o.commands[i] = vk.CommandBufferSubmitInfo{SType: vk.StructureTypeCommandBufferSubmitInfo, CommandBuffer: commands}
	}
	o.signals[0] = vk.SemaphoreSubmitInfo{SType: info, Semaphore: q.semaphore, Value: q.Next(), StageMask: vk.PipelineStage2AllCommands}
	submit := &o.submit[0]
	*submit = vk.SubmitInfo2{
		SType: vk.StructureTypeSubmitInfo2, CommandBufferInfoCount: 1, PCommandBufferInfos: &o.commands[0],
		SignalSemaphoreInfoCount: 1, PSignalSemaphoreInfos: &o.signals[0], PWaitSemaphoreInfos: &o.acquired,
	}
	if q.hasFrame {
		submit.CommandBufferInfoCount = 2
	}
	if s := q.shown; s != nil {
		submit.WaitSemaphoreInfoCount, submit.SignalSemaphoreInfoCount = 1, 2
		o.acquired = vk.SemaphoreSubmitInfo{SType: info, Semaphore: s.acquired[q.Next()%maxSubmissions], StageMask: vk.PipelineStage2ColorAttachmentOutput}
		o.signals[1] = vk.SemaphoreSubmitInfo{SType: info, Semaphore: s.drawn[s.index], StageMask: vk.PipelineStage2AllCommands}
		o.present = vk.PresentInfoKHR{
			SType: vk.StructureTypePresentInfoKHR, WaitSemaphoreCount: 1, PWaitSemaphores: &o.signals[1].Semaphore,
			SwapchainCount: 1, PSwapchains: &s.handle, PImageIndices: &s.index,
		}
	}
	slot.ringEnd = q.device.Uploader.head
	q.submitted++
	q.recording, q.hasFrame, q.shown, q.operations = false, false, nil, 0
	return nil
}

// conclude acts on how sending the outgoing batch ended. One that the queue refused stays outgoing.
func (q *Queue) conclude() error {
	o := &q.outgoing
	switch o.next {
	case ending:
		// The uploads in the command buffer are lost, and their sources have gone, so the device counts as lost.
		return q.device.lose(q.device.Check(o.err))
	case submitting:
		return q.device.Check(o.err)
	}
	if o.next, q.taken = sent, q.submitted; o.shown != nil {
		return o.shown.presented(o.err)
	}
	return nil
}

// sendHere sends the outgoing batch on the caller's thread, if there is one that the render thread does not have.
func (q *Queue) sendHere() error {
	if q.device.lost != nil || q.thread.busy || q.outgoing.next == sent {
		return q.device.lost
	}
	q.outgoing.send(q.device.VK)
	return q.conclude()
}

// Join waits until the render thread is idle. What went wrong there is kept for [Queue.Failure].
func (q *Queue) Join() {
	if !q.thread.busy {
		return
	}
	<-q.thread.done
	q.thread.busy = false
	if err := q.conclude(); q.failure == nil {
		q.failure = err
	}
}

// CatchUp returns nil once the driver has taken every batch that was submitted.
func (q *Queue) CatchUp() error {
	q.Join()
	return q.sendHere()
}

// Failure returns, once, what went wrong on the render thread up to the last Join.
func (q *Queue) Failure() (err error) {
	err, q.failure = q.failure, nil
	return err
}
