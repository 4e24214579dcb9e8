package simulate_test

import (
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A bench is an open simulated device. The test fails on any mistake that it has not collected with Mistakes.
type bench struct {
	*testing.T
	*simulate.Simulation
	*gpu.Device
}

func open(t *testing.T, device simulate.Device) *bench {
	s := simulate.Start(device)
	defer s.Stop()
	d := must(gpu.Open(gpu.Config{RingBytes: 1 << 20}))
	t.Cleanup(func() {
		if err := d.Close(); err != nil && !t.Failed() {
			t.Error(err)
		}
		check(t, s.Mistakes())
	})
	return &bench{t, s, d}
}

// catches runs subtests that each break a rule, which must be reported in the words of the key.
func (b *bench) catches(mistakes map[string]func()) {
	for words, commit := range mistakes {
		b.Run(words, func(t *testing.T) {
			check(t, b.Mistakes())
			commit()
			if err := b.Mistakes(); err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("the device reported: %v", err)
			}
		})
	}
}

func (b *bench) image(format vk.Format, side, layers uint32, usage vk.ImageUsageFlags) vk.Image {
	return must(b.VK.CreateImage(&vk.ImageCreateInfo{
		SType: vk.StructureTypeImageCreateInfo, ImageType: vk.ImageType2d, Format: format,
		Extent: vk.Extent3D{Width: side, Height: 1, Depth: 1}, MipLevels: 1, ArrayLayers: layers, Samples: 1, Usage: usage,
	}))
}

func TestAnObjectThatOutlivesItsInstanceIsReported(t *testing.T) {
	s := simulate.Start(simulate.Device{})
	defer s.Stop()
	d := must(gpu.Open(gpu.Config{}))
	must(d.VK.CreateSemaphore(&vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo}))
	open := s.Instances()
	_ = d.Close()
	if err := s.Mistakes(); open != 1 || s.Instances() != 0 || err == nil || !strings.Contains(err.Error(), "1 of VkSemaphore outlived") {
		t.Errorf("%d instances and then %d, with %v", open, s.Instances(), err)
	}
}
