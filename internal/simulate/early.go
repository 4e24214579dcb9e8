package simulate

import (
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

// An earlyTimeline is signalled while its command buffer still runs, as MoltenVK's is. Only a fence or
// an idle queue shows that a submission has finished, so it is a mistake to act on the timeline alone.
type earlyTimeline struct {
	*driver
	next       vk.Call
	signalled  uint64 // the highest value that the host has seen
	unfinished []unfinishedSubmission
}

type unfinishedSubmission struct {
	value uint64 // of its first signal, which is the timeline's
	fence vk.Fence
}

func (d *driver) signalEarly(next vk.Call) vk.Call {
	if !d.Portable {
		return next
	}
	return (&earlyTimeline{driver: d, next: next}).call
}

func (e *earlyTimeline) call(cmd vk.Command, args []uintptr) uintptr {
	result := e.next(cmd, args)
	if cmd.CanFail() && !succeeded(result) {
		return result
	}
	switch cmd {
	case vk.CommandQueueSubmit2:
		for _, info := range list(vk.Arg[vk.SubmitInfo2](args[2]), args[1]) {
			if info.SignalSemaphoreInfoCount > 0 {
				e.unfinished = append(e.unfinished, unfinishedSubmission{info.PSignalSemaphoreInfos.Value, vk.Fence(args[3])})
			}
		}
	case vk.CommandWaitSemaphores:
		e.signalled = max(e.signalled, *vk.Arg[vk.SemaphoreWaitInfo](args[1]).PValues)
	case vk.CommandGetSemaphoreCounterValue:
		e.signalled = max(e.signalled, *vk.Arg[uint64](args[2]))
	case vk.CommandWaitForFences:
		e.finish(list(vk.Arg[vk.Fence](args[2]), args[1])...)
	case vk.CommandGetFenceStatus:
		e.finish(vk.Fence(args[1]))
	case vk.CommandQueueWaitIdle, vk.CommandDeviceWaitIdle:
		e.unfinished = e.unfinished[:0]
	case vk.CommandResetCommandPool, vk.CommandGetQueryPoolResults, vk.CommandInvalidateMappedMemoryRanges, vk.CommandFreeMemory,
		vk.CommandFreeDescriptorSets, vk.CommandDestroyImage, vk.CommandDestroyImageView, vk.CommandDestroyPipeline:
		if len(e.unfinished) > 0 && e.unfinished[0].value <= e.signalled {
			e.mistake("%s followed the timeline's signal, but Metal has finished only when a fence says so", cmd)
		}
	}
	return result
}

func (e *earlyTimeline) finish(fences ...vk.Fence) {
	e.unfinished = slices.DeleteFunc(e.unfinished, func(s unfinishedSubmission) bool { return slices.Contains(fences, s.fence) })
}
