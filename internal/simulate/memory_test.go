package simulate_test

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func TestDataIsLostWithoutAFlushOrAnInvalidate(t *testing.T) {
	b := open(t, simulate.Discrete)
	for i, c := range []struct{ flush, invalidate bool }{{true, true}, {false, true}, {true, false}} {
		from, to := must(b.NewBuffer(gpu.ToDevice, 4, meter.Staging)), must(b.NewBuffer(gpu.ToHost, 4, meter.Staging))
		sent := string([]byte{byte(i), 'a', 'b', 'c'})
		copy(from.Bytes(), sent)
		if c.flush {
			check(t, b.Flush(&from, 0, 4))
		}
		check(t, b.Uploader.Begin())
		b.Uploader.Encoder().CopyBuffer(to.Span(0, 0), from.Span(0, 4))
		check(t, b.Queue.Drain())
		if c.invalidate {
			check(t, b.Invalidate(&to))
		}
		if arrived := string(to.Bytes()[:4]) == sent; arrived != (c.flush && c.invalidate) {
			t.Errorf("with %+v, the data arrived: %v", c, arrived)
		}
		b.Retire(&from)
		b.Retire(&to)
	}
}

func TestMistakesAboutMemoryAreReported(t *testing.T) {
	const local, host, window = 0, 1, 2
	b := open(t, simulate.Discrete)
	allocate := func(memoryType uint32, bytes uint64) (vk.DeviceMemory, error) {
		return b.VK.AllocateMemory(&vk.MemoryAllocateInfo{SType: vk.StructureTypeMemoryAllocateInfo, AllocationSize: bytes, MemoryTypeIndex: memoryType})
	}
	flush := func(offset, size uint64) func() {
		return func() {
			memory := must(allocate(host, 1024))
			defer b.VK.FreeMemory(memory)
			must(b.VK.MapMemory(memory, 0, 1024))
			check(t, b.VK.FlushMappedMemoryRanges([]vk.MappedMemoryRange{{Memory: memory, Offset: offset, Size: size}}))
		}
	}
	// bindImage puts an image in memory that has a buffer at its start.
	bindImage := func(memoryType uint32, offset uint64, usage vk.ImageUsageFlags) func() {
		return func() {
			memory, image := must(allocate(memoryType, 1<<20)), b.image(vk.FormatR8g8b8a8Unorm, 4, 1, usage)
			buffer := must(b.VK.CreateBuffer(&vk.BufferCreateInfo{SType: vk.StructureTypeBufferCreateInfo, Size: 16, Usage: vk.BufferUsageTransferDst}))
			needs := &vk.MemoryRequirements2{SType: vk.StructureTypeMemoryRequirements2}
			b.VK.GetBufferMemoryRequirements2(&vk.BufferMemoryRequirementsInfo2{SType: vk.StructureTypeBufferMemoryRequirementsInfo2, Buffer: buffer}, needs)
			b.VK.GetImageMemoryRequirements2(&vk.ImageMemoryRequirementsInfo2{SType: vk.StructureTypeImageMemoryRequirementsInfo2, Image: image}, needs)
			check(t, errors.Join(b.VK.BindBufferMemory(buffer, memory, 0), b.VK.BindImageMemory(image, memory, offset)))
			b.VK.DestroyImage(image)
			b.VK.DestroyBuffer(buffer)
			b.VK.FreeMemory(memory)
		}
	}
	bindImage(local, 128<<10, vk.ImageUsageSampled)()
	flush(256, 512)()
	b.catches(map[string]func(){
		"not host-visible": func() {
			memory := must(allocate(local, 1024))
			defer b.VK.FreeMemory(memory)
			if _, err := b.VK.MapMemory(memory, 0, 1024); err == nil {
				t.Error("local memory was mapped")
			}
		},
		"64 is no multiple of nonCoherentAtomSize":  flush(64, 256),
		"100 is no multiple of nonCoherentAtomSize": flush(0, 100),
		"not all mapped":               flush(768, 512),
		"bufferImageGranularity":       bindImage(local, 127<<10, vk.ImageUsageSampled),
		"the resource's alignment":     bindImage(local, 128<<10+256, vk.ImageUsageSampled),
		"dedicated allocation":         bindImage(local, 128<<10, vk.ImageUsageColorAttachment),
		"its requirements do not list": bindImage(host, 128<<10, vk.ImageUsageSampled),
		"the size of its heap": func() {
			if _, err := allocate(window, 3<<20); !errors.Is(err, vk.ErrorOutOfDeviceMemory) {
				t.Errorf("more than a heap gave %v", err)
			}
		},
		"maxMemoryAllocationCount": func() {
			for range 4096 {
				memory, err := allocate(local, 16)
				if errors.Is(err, vk.ErrorTooManyObjects) {
					return
				}
				defer b.VK.FreeMemory(memory)
			}
			t.Error("no allocation was refused")
		},
	})
}
