package vk

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/plateau/plateau/internal/hostalloc"
)

// runsCallbacks is false where the usual driver is MoltenVK, which ignores them.
const runsCallbacks = runtime.GOOS != "darwin"

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t testing.TB, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func openInstance(t testing.TB, layers ...*byte) *API {
	api := must(Open())(t)
	t.Cleanup(api.Close)
	info := &InstanceCreateInfo{
		SType:            StructureTypeInstanceCreateInfo,
		PApplicationInfo: &ApplicationInfo{SType: StructureTypeApplicationInfo, ApiVersion: APIVersion13},
	}
	var extensions []*byte
	for _, e := range must(api.EnumerateInstanceExtensionProperties(nil))(t) {
		switch name := GoString(e.ExtensionName[:]); name {
		case KHRPortabilityEnumerationExtensionName:
			info.Flags = InstanceCreateEnumeratePortabilityKHR
			fallthrough
		case EXTDebugUtilsExtensionName:
			extensions = append(extensions, CString(name))
		}
	}
	info.EnabledExtensionCount, info.PpEnabledExtensionNames = uint32(len(extensions)), &extensions[0]
	if layers != nil {
		info.EnabledLayerCount, info.PpEnabledLayerNames = uint32(len(layers)), &layers[0]
	}
	check(t, api.CreateInstance(info))
	return api
}

func openDevice(t testing.TB, layers ...*byte) (*API, PhysicalDevice) {
	api := openInstance(t, layers...)
	physical := must(api.EnumeratePhysicalDevices())(t)[0]
	check(t, api.CreateDevice(physical, &DeviceCreateInfo{
		SType: StructureTypeDeviceCreateInfo,
		PNext: Ptr(&PhysicalDeviceVulkan12Features{
			SType: StructureTypePhysicalDeviceVulkan12Features, TimelineSemaphore: True,
			PNext: Ptr(&PhysicalDeviceVulkan13Features{SType: StructureTypePhysicalDeviceVulkan13Features, Synchronization2: True}),
		}),
		QueueCreateInfoCount: 1,
		PQueueCreateInfos:    &DeviceQueueCreateInfo{SType: StructureTypeDeviceQueueCreateInfo, QueueCount: 1, PQueuePriorities: new(float32(1))},
	}))
	return api, physical
}

func bufferInfo() *BufferCreateInfo {
	return &BufferCreateInfo{SType: StructureTypeBufferCreateInfo, Size: 64, Usage: BufferUsageTransferSrc | BufferUsageTransferDst}
}

func newTimeline(t testing.TB, api *API, value uint64) Semaphore {
	return must(api.CreateSemaphore(&SemaphoreCreateInfo{
		SType: StructureTypeSemaphoreCreateInfo,
		PNext: Ptr(&SemaphoreTypeCreateInfo{SType: StructureTypeSemaphoreTypeCreateInfo, SemaphoreType: SemaphoreTypeTimeline, InitialValue: value}),
	}))(t)
}

func newCommandBuffer(t testing.TB, api *API) (CommandPool, CommandBuffer) {
	pool := must(api.CreateCommandPool(&CommandPoolCreateInfo{SType: StructureTypeCommandPoolCreateInfo}))(t)
	return pool, must(api.AllocateCommandBuffer(&CommandBufferAllocateInfo{SType: StructureTypeCommandBufferAllocateInfo, CommandPool: pool}))(t)
}

func objectsOf(api *API, kind Kind) ObjectCount {
	var counts [KindCount]ObjectCount
	api.Objects(&counts)
	return counts[kind]
}

// fillOnDevice has the device write a word, reads it back, and destroys what it made.
func fillOnDevice(t *testing.T, api *API, physical PhysicalDevice, word uint32) uint32 {
	buffer := must(api.CreateBuffer(bufferInfo()))(t)
	defer api.DestroyBuffer(buffer)
	needs := MemoryRequirements2{SType: StructureTypeMemoryRequirements2}
	api.GetBufferMemoryRequirements2(&BufferMemoryRequirementsInfo2{SType: StructureTypeBufferMemoryRequirementsInfo2, Buffer: buffer}, &needs)
	offered := PhysicalDeviceMemoryProperties2{SType: StructureTypePhysicalDeviceMemoryProperties2}
	api.GetPhysicalDeviceMemoryProperties2(physical, &offered)
	coherent := slices.IndexFunc(offered.MemoryProperties.MemoryTypes[:], func(m MemoryType) bool { return m.PropertyFlags&MemoryPropertyHostCoherent != 0 })
	memory := must(api.AllocateMemory(&MemoryAllocateInfo{
		SType: StructureTypeMemoryAllocateInfo, AllocationSize: needs.MemoryRequirements.Size, MemoryTypeIndex: uint32(coherent),
	}))(t)
	defer api.FreeMemory(memory)
	check(t, api.BindBufferMemory(buffer, memory, 0))
	mapped := Slice[uint32](must(api.MapMemory(memory, 0, 64))(t))

	pool, commands := newCommandBuffer(t, api)
	defer api.DestroyCommandPool(pool)
	check(t, api.BeginCommandBuffer(commands, &CommandBufferBeginInfo{SType: StructureTypeCommandBufferBeginInfo}))
	api.CmdFillBuffer(commands, buffer, 0, WholeSize, word)
	check(t, api.EndCommandBuffer(commands))
	queue := api.GetDeviceQueue(0, 0)
	check(t, api.QueueSubmit2(queue, []SubmitInfo2{{
		SType: StructureTypeSubmitInfo2, CommandBufferInfoCount: 1,
		PCommandBufferInfos: &CommandBufferSubmitInfo{SType: StructureTypeCommandBufferSubmitInfo, CommandBuffer: commands},
	}}, 0))
	check(t, api.QueueWaitIdle(queue))
	return mapped[len(mapped)-1]
}

func TestEverythingReturnsToZeroOnTwoAPIsAtOnce(t *testing.T) {
	for _, word := range []uint32{0xc0ffee, 0xdecade} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			api, physical := openDevice(t)
			if got := fillOnDevice(t, api, physical, word); got != word {
				t.Errorf("the device wrote %#x, want %#x", got, word)
			}
			api.Close()

			var host hostalloc.Counters
			api.HostCounters(&host)
			if host.LiveBytes != 0 || host.Allocations != host.Frees || runsCallbacks && host.PeakBytes == 0 {
				t.Errorf("%d B live, peak %d B, %d allocations, %d frees", host.LiveBytes, host.PeakBytes, host.Allocations, host.Frees)
			}
			made := []Kind{KindInstance, KindDevice, KindBuffer, KindDeviceMemory, KindCommandPool, KindCommandBuffer}
			for kind := range Kind(KindCount) {
				var want ObjectCount
				if slices.Contains(made, kind) {
					want.Created = 1
				}
				if got := objectsOf(api, kind); got != want {
					t.Errorf("%s: %+v, want %+v", kind, got, want)
				}
			}
		})
	}
}

func TestListenerHearsTheValidationLayer(t *testing.T) {
	api, physical := openDevice(t, CString("VK_LAYER_KHRONOS_validation"))
	var mu sync.Mutex
	var heard []string
	check(t, api.Listen(func(message string) {
		mu.Lock()
		defer mu.Unlock()
		heard = append(heard, message)
	}))
	fillOnDevice(t, api, physical, 1)
	buffer := must(api.CreateBuffer(bufferInfo()))(t)
	check(t, api.SetDebugUtilsObjectNameEXT(&DebugUtilsObjectNameInfoEXT{
		SType: StructureTypeDebugUtilsObjectNameInfoEXT, ObjectType: ObjectTypeBuffer, ObjectHandle: uint64(buffer), PObjectName: CString("forgotten"),
	}))
	api.Close()
	if len(heard) != 1 || !strings.Contains(heard[0], "VUID-vkDestroyDevice") || !strings.Contains(heard[0], "forgotten") {
		t.Errorf("heard %q, want only the forgotten buffer", heard)
	}
	if got := objectsOf(api, KindDebugUtilsMessengerEXT); got != (ObjectCount{Created: 1}) {
		t.Errorf("messengers: %+v", got)
	}
}

func TestCommandsComeAndGoWithTheirOwner(t *testing.T) {
	api, _ := openDevice(t)
	if !api.Has(CommandCmdDraw) || !api.Has(CommandCmdBeginDebugUtilsLabelEXT) {
		t.Error("a command of the device or of an enabled extension is missing")
	}
	api.DestroyDevice()
	if _, err := api.CreateBuffer(bufferInfo()); api.Has(CommandCmdDraw) || !errors.Is(err, ErrorExtensionNotPresent) {
		t.Errorf("without a device, CreateBuffer gave %v", err)
	}
	api.DestroyBuffer(0)
}
