package vk

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/internal/hostalloc"
)

func TestHostMemoryIsChargedToTheKindOfObject(t *testing.T) {
	if !runsCallbacks {
		t.Skip("MoltenVK ignores allocation callbacks")
	}
	api, _ := openDevice(t)
	var before, during, after hostalloc.Counters
	api.HostCounters(&before)
	buffer := must(api.CreateBuffer(bufferInfo()))(t)
	api.HostCounters(&during)
	api.DestroyBuffer(buffer)
	api.HostCounters(&after)
	for kind := range Kind(KindCount) {
		if moved := during.Live[kind] != before.Live[kind]; moved != (kind == KindBuffer) {
			t.Errorf("%s: moved = %t", kind, moved)
		}
	}
	if after.Live != before.Live {
		t.Errorf("%d B remain", after.LiveBytes-before.LiveBytes)
	}
}

func TestAPoolTakesOnlyItsOwnMembersWithIt(t *testing.T) {
	api, _ := openDevice(t)
	expect := func(kind Kind, live int64) {
		t.Helper()
		if got := objectsOf(api, kind).Live; got != live {
			t.Errorf("%d of %s, want %d", got, kind, live)
		}
	}
	first, _ := newCommandBuffer(t, api)
	second, commands := newCommandBuffer(t, api)
	api.DestroyCommandPool(first)
	expect(KindCommandBuffer, 1)
	api.FreeCommandBuffer(second, commands)
	api.FreeCommandBuffer(second, 0)
	api.DestroyCommandPool(second)
	expect(KindCommandBuffer, 0)

	layout := must(api.CreateDescriptorSetLayout(&DescriptorSetLayoutCreateInfo{SType: StructureTypeDescriptorSetLayoutCreateInfo}))(t)
	defer api.DestroyDescriptorSetLayout(layout)
	pool := must(api.CreateDescriptorPool(&DescriptorPoolCreateInfo{
		SType: StructureTypeDescriptorPoolCreateInfo, Flags: DescriptorPoolCreateFreeDescriptorSet, MaxSets: 3,
		PoolSizeCount: 1, PPoolSizes: &DescriptorPoolSize{Type: DescriptorTypeSampler, DescriptorCount: 1},
	}))(t)
	var set DescriptorSet
	for range 3 {
		set = must(api.AllocateDescriptorSet(&DescriptorSetAllocateInfo{SType: StructureTypeDescriptorSetAllocateInfo, DescriptorPool: pool, PSetLayouts: &layout}))(t)
	}
	api.FreeDescriptorSet(pool, set)
	expect(KindDescriptorSet, 2)
	api.DestroyDescriptorPool(pool)
	expect(KindDescriptorSet, 0)
}

func TestASurfaceIsMadeAndDestroyedWithTheSameCallbacks(t *testing.T) {
	api := openInstance(t)
	noWindow := errors.New("no window")
	if _, err := api.CreateSurface(func(Instance, uintptr) (SurfaceKHR, error) { return 0, noWindow }); !errors.Is(err, noWindow) {
		t.Errorf("got %v", err)
	}
	var madeWith, destroyedWith uintptr
	surface := must(api.CreateSurface(func(_ Instance, allocator uintptr) (SurfaceKHR, error) {
		madeWith = allocator
		return 7, nil
	}))(t)
	fake(api, CommandDestroySurfaceKHR, func(args []uintptr) Result {
		destroyedWith = args[CommandDestroySurfaceKHR.AllocatorArg()]
		return Success
	})
	api.DestroySurfaceKHR(surface)
	if got := objectsOf(api, KindSurfaceKHR); madeWith == 0 || madeWith != destroyedWith || got != (ObjectCount{Created: 1}) {
		t.Errorf("callbacks %#x and %#x, %+v", madeWith, destroyedWith, got)
	}
}
