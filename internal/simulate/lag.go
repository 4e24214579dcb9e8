package simulate

import (
	"time"

	"github.com/plateau/plateau/internal/vk"
)

// A slow device gets to its work in the end, even if nobody waits for it.
const longestLag = 250 * time.Millisecond

// A backlog holds submissions back from the real queue. The device therefore reads their memory
// late, and whatever was overwritten or freed too early gives a wrong picture or a validation error.
type backlog struct {
	*driver
	next         vk.Call
	held         [5]heldSubmission
	first, count int
	args         [4]uintptr
}

// A heldSubmission is a copy of one VkSubmitInfo2, whose first signal is the timeline's.
type heldSubmission struct {
	queue, fence   uintptr
	info           vk.SubmitInfo2
	commands       [2]vk.CommandBufferSubmitInfo
	waits, signals [2]vk.SemaphoreSubmitInfo
	since          time.Time
}

func (d *driver) lag(next vk.Call) vk.Call {
	if d.Lag == 0 {
		return next
	}
	return (&backlog{driver: d, next: next}).call
}

func (b *backlog) call(cmd vk.Command, args []uintptr) uintptr {
	switch cmd {
	case vk.CommandQueueSubmit2:
		for _, info := range list(vk.Arg[vk.SubmitInfo2](args[2]), args[1]) {
			b.hold(args[0], &info, args[3])
			b.release(func(*heldSubmission) bool { return b.count > b.Lag })
		}
		return vk.Success.Raw()
	case vk.CommandGetSemaphoreCounterValue, vk.CommandGetFenceStatus:
		b.release(func(s *heldSubmission) bool { return time.Since(s.since) > longestLag })
	case vk.CommandWaitSemaphores:
		value := *vk.Arg[vk.SemaphoreWaitInfo](args[1]).PValues
		b.release(func(s *heldSubmission) bool { return s.signals[0].Value <= value })
	case vk.CommandWaitForFences:
		fence := *vk.Arg[uintptr](args[2])
		b.release(func(*heldSubmission) bool { return b.holds(fence) })
	case vk.CommandQueueWaitIdle, vk.CommandDeviceWaitIdle, vk.CommandQueuePresentKHR:
		b.release(func(*heldSubmission) bool { return true })
	}
	return b.next(cmd, args)
}

func (b *backlog) hold(queue uintptr, info *vk.SubmitInfo2, fence uintptr) {
	s := &b.held[(b.first+b.count)%len(b.held)]
	b.count++
	*s = heldSubmission{queue: queue, fence: fence, info: *info, since: time.Now()}
	copy(s.commands[:info.CommandBufferInfoCount], list(info.PCommandBufferInfos, info.CommandBufferInfoCount))
	copy(s.waits[:info.WaitSemaphoreInfoCount], list(info.PWaitSemaphoreInfos, info.WaitSemaphoreInfoCount))
	copy(s.signals[:info.SignalSemaphoreInfoCount], list(info.PSignalSemaphoreInfos, info.SignalSemaphoreInfoCount))
	s.info.PCommandBufferInfos, s.info.PWaitSemaphoreInfos, s.info.PSignalSemaphoreInfos = &s.commands[0], &s.waits[0], &s.signals[0]
}

func (b *backlog) holds(fence uintptr) bool {
	for i := range b.count {
		if b.held[(b.first+i)%len(b.held)].fence == fence {
			return true
		}
	}
	return false
}

// release submits the oldest submissions for as long as they are due.
func (b *backlog) release(due func(*heldSubmission) bool) {
	for b.count > 0 && due(&b.held[b.first]) {
		s := &b.held[b.first]
		b.args = [...]uintptr{s.queue, 1, address(&s.info), s.fence}
		if result := b.next(vk.CommandQueueSubmit2, b.args[:]); !succeeded(result) {
			b.mistake("a submission that was held back failed: %v", vk.Result(result))
		}
		b.first, b.count = (b.first+1)%len(b.held), b.count-1
	}
}
