package vk

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/hostalloc"
)

func TestCallsDoNotAllocate(t *testing.T) {
	api, _ := openDevice(t)
	pool, commands := newCommandBuffer(t, api)
	defer api.DestroyCommandPool(pool)
	timeline := newTimeline(t, api, 1)
	defer api.DestroySemaphore(timeline)
	var (
		info      = bufferInfo()
		begin     = &CommandBufferBeginInfo{SType: StructureTypeCommandBufferBeginInfo}
		allocate  = &CommandBufferAllocateInfo{SType: StructureTypeCommandBufferAllocateInfo, CommandPool: pool}
		wait      = &SemaphoreWaitInfo{SType: StructureTypeSemaphoreWaitInfo, SemaphoreCount: 1, PSemaphores: &timeline, PValues: new(uint64(2))}
		viewports = []Viewport{{Width: 1, Height: 1}}
		objects   [KindCount]ObjectCount
		host      hostalloc.Counters
	)
	round := func() {
		api.EnterPool()
		defer api.LeavePool()
		buffer, err := api.CreateBuffer(info)
		check(t, err)
		api.DestroyBuffer(buffer)
		spare, err := api.AllocateCommandBuffer(allocate)
		check(t, err)
		api.FreeCommandBuffer(pool, spare)
		check(t, api.ResetCommandPool(pool, 0))
		check(t, api.BeginCommandBuffer(commands, begin))
		api.CmdSetViewport(commands, 0, viewports)
		check(t, api.EndCommandBuffer(commands))
		if err := api.WaitSemaphores(wait, 0); !errors.Is(err, Timeout) {
			t.Fatalf("got %v, want a timeout", err)
		}
		api.Objects(&objects)
		api.HostCounters(&host)
	}
	alloctest.None(t, 1, 100, round)

	fake(api, CommandAcquireNextImageKHR, func(args []uintptr) Result {
		*Arg[uint32](args[5]) = 2
		return SuboptimalKHR
	})
	alloctest.None(t, 1, 100, func() {
		round()
		if index, err := api.AcquireNextImageKHR(1, 0, 0, 0); index != 2 || !errors.Is(err, SuboptimalKHR) {
			t.Fatalf("got image %d and %v", index, err)
		}
	})
}
