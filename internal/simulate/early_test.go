package simulate_test

import (
	"errors"
	"math"
	"testing"

	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func TestOnMoltenVKTheTimelineDoesNotSayThatASubmissionHasFinished(t *testing.T) {
	b := open(t, simulate.MoltenVK)
	check(t, errors.Join(b.Uploader.Begin(), b.Queue.Drain()))
	timeline := must(b.VK.CreateSemaphore(&vk.SemaphoreCreateInfo{
		SType: vk.StructureTypeSemaphoreCreateInfo,
		PNext: vk.Ptr(&vk.SemaphoreTypeCreateInfo{SType: vk.StructureTypeSemaphoreTypeCreateInfo, SemaphoreType: vk.SemaphoreTypeTimeline}),
	}))
	defer b.VK.DestroySemaphore(timeline)
	check(t, b.VK.QueueSubmit2(b.VK.GetDeviceQueue(0, 0), []vk.SubmitInfo2{{
		SType: vk.StructureTypeSubmitInfo2, SignalSemaphoreInfoCount: 1,
		PSignalSemaphoreInfos: &vk.SemaphoreSubmitInfo{SType: vk.StructureTypeSemaphoreSubmitInfo, Semaphore: timeline, Value: 1},
	}}, 0))
	check(t, b.VK.WaitSemaphores(&vk.SemaphoreWaitInfo{
		SType: vk.StructureTypeSemaphoreWaitInfo, SemaphoreCount: 1, PSemaphores: &timeline, PValues: new(uint64(1)),
	}, math.MaxUint64))
	b.catches(map[string]func(){
		"only when a fence says so": func() { b.VK.DestroyImage(b.image(vk.FormatR8g8b8a8Unorm, 1, 1, vk.ImageUsageSampled)) },
	})
	check(t, b.VK.DeviceWaitIdle())
}
