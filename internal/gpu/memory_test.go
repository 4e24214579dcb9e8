package gpu

import (
	"errors"
	"flag"
	"log"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

// TestMain fixes the seed of the property tests. Pass -rapid.seed=0 for a random one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

func TestLiveRangesNeverOverlapAndEveryByteIsExplained(t *testing.T) {
	d, _ := open(t, lagging())
	empty := meters(d).Memory
	rapid.Check(t, func(t *rapid.T) {
		var buffers []Buffer
		var pictures []Image
		defer func() {
			for i := range buffers {
				d.Retire(&buffers[i])
			}
			for i := range pictures {
				d.RetireImage(&pictures[i])
			}
		}()
		t.Repeat(map[string]func(*rapid.T){
			"buffer": func(t *rapid.T) {
				place, size := Place(rapid.IntRange(0, 2).Draw(t, "place")), rapid.Uint64Range(0, 3<<20).Draw(t, "size")
				b := must(d.NewBuffer(place, size, meter.Meshes))
				if buffers = append(buffers, b); b.Size < size || b.Offset%d.Caps.BindAlignment() != 0 || place != Local && b.Offset%256 != 0 {
					t.Fatalf("%d bytes gave %+v", size, b)
				}
			},
			"image": func(t *rapid.T) {
				shape := ImageShape{
					Format: vk.FormatR8g8b8a8Unorm, Width: rapid.IntRange(1, 600).Draw(t, "width"), Height: 300,
					Usage: rapid.SampledFrom([]vk.ImageUsageFlags{vk.ImageUsageSampled, vk.ImageUsageColorAttachment}).Draw(t, "usage"),
				}
				pictures = append(pictures, must(d.NewImage(shape, meter.Textures, "")))
			},
			"retire": func(t *rapid.T) {
				if i := rapid.IntRange(0, 20).Draw(t, "which"); i < len(buffers) {
					d.Retire(&buffers[i])
					buffers = slices.Delete(buffers, i, i+1)
				} else if len(pictures) > 0 {
					d.RetireImage(&pictures[0])
					pictures = pictures[1:]
				}
				d.Queue.Poll()
			},
			"submit": func(t *rapid.T) { check(t, errors.Join(d.Uploader.Begin(), d.Queue.Submit())) },
			"": func(t *rapid.T) {
				live := []allocation{d.Uploader.ring.memory}
				for _, b := range buffers {
					live = append(live, b.memory)
				}
				for _, p := range pictures {
					live = append(live, p.memory)
				}
				var liveBytes, heldBytes int64
				for i, a := range live {
					liveBytes += int64(a.span.Size)
					for _, b := range live[:i] {
						if a.block == b.block && a.span.Offset < b.span.Offset+b.span.Size && b.span.Offset < a.span.Offset+a.span.Size {
							t.Fatalf("%+v overlaps %+v", a.span, b.span)
						}
					}
				}
				m := meters(d)
				for _, bytes := range m.HolderBytes {
					heldBytes += bytes
				}
				if heldBytes != m.UsedBytes || m.UsedBytes+m.SpareBytes != m.ReservedBytes || liveBytes+m.HolderBytes[meter.Retiring] != m.UsedBytes {
					t.Fatalf("%d bytes are live, and the figures are %+v", liveBytes, m.Memory)
				}
			},
		})
	})
	check(t, d.Queue.Settle())
	if m := meters(d); m.ReservedBytes != empty.ReservedBytes || m.UsedBytes != empty.UsedBytes || m.Objects[vk.KindDeviceMemory].Live != 1 {
		t.Errorf("the device ends with %+v", m.Memory)
	}
}

func TestAFullHeapSendsBuffersToSlowerMemoryAndThenRefuses(t *testing.T) {
	card := lagging()
	card.Heaps = &simulate.Heaps{LocalBytes: 24 << 20, HostBytes: 26 << 20, WindowBytes: 2 << 20}
	d, _ := open(t, card)
	newBuffer := func(bytes uint64) (Buffer, error) { return d.NewBuffer(Local, bytes, meter.Meshes) }
	// No heap can hold a whole block, so even a small buffer needs an allocation of its own size.
	small, first, second := must(newBuffer(16)), must(newBuffer(20<<20)), must(newBuffer(20<<20))
	if a, b := first.memory.block.typeIndex, second.memory.block.typeIndex; a != 0 || b != 1 {
		t.Errorf("the buffers are in memory types %d and %d", a, b)
	}
	for _, bytes := range []uint64{20 << 20, 30 << 20, 1 << 40, 1<<64 - 1} {
		if _, err := newBuffer(bytes); !errors.Is(err, meter.ErrOutOfMemory) {
			t.Errorf("%d bytes gave %v", bytes, err)
		}
	}

	// What was released is waited for, though the device has not finished with it.
	check(t, d.Uploader.Begin())
	d.Retire(&first)
	third := must(newBuffer(20 << 20))
	for _, b := range []*Buffer{&small, &second, &third} {
		d.Retire(b)
	}
}

func TestAResourceThatComesAndGoesCostsOneAllocation(t *testing.T) {
	d, _ := open(t, lagging())
	before := meters(d).Objects[vk.KindDeviceMemory].Created
	for range 100 {
		d.Retire(new(must(d.NewBuffer(Local, 1<<20, meter.Meshes))))
		d.Queue.Poll()
	}
	if made := meters(d).Objects[vk.KindDeviceMemory].Created - before; made != 1 {
		t.Errorf("%d allocations were made", made)
	}
}
