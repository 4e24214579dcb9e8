package gpu

import (
	"errors"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

// lagging is a discrete card that is also slow, which forgives least.
func lagging() simulate.Device {
	device := simulate.Discrete
	device.Lag = simulate.Slow.Lag
	return device
}

// open opens a simulated device with the smallest ring, under validation. It must close cleanly.
func open(t *testing.T, device simulate.Device) (*Device, *simulate.Simulation) {
	s := simulate.Start(device)
	defer s.Stop()
	d := must(Open(Config{Validate: true, RingBytes: minRingBytes}))
	t.Cleanup(func() { check(t, errors.Join(d.Close(), s.Mistakes())) })
	return d, s
}

func meters(d *Device) *meter.Device {
	m := new(meter.Device)
	d.ReadMeters(m)
	return m
}

func TestAnUnknownDeviceIsRefusedWithTheNamesOfThoseThatExist(t *testing.T) {
	d, _ := open(t, simulate.Device{})
	_, err := Open(Config{Name: "Voodoo"})
	if !errors.Is(err, vk.ErrNoDriver) || !strings.Contains(err.Error(), d.Caps.Name) {
		t.Errorf("got %v", err)
	}
	check(t, must(Open(Config{Name: strings.ToUpper(d.Caps.Name[:5])})).Close())
}

func TestWithNoDriverTheErrorSaysWhatToInstall(t *testing.T) {
	s := simulate.Start(simulate.Device{})
	defer s.Stop()
	for cmd, result := range map[vk.Command]vk.Result{
		vk.CommandCreateInstance: vk.ErrorIncompatibleDriver, vk.CommandEnumeratePhysicalDevices: vk.ErrorInitializationFailed,
	} {
		s.Inject(simulate.Fault{Call: 1, Result: result, Only: []vk.Command{cmd}})
		if _, err := Open(Config{}); !errors.Is(err, vk.ErrNoDriver) || !strings.Contains(err.Error(), vk.InstallHint()) {
			t.Errorf("%v in %v gave %v", result, cmd, err)
		}
	}
}

func TestCloseNamesWhatIsLeftOver(t *testing.T) {
	d := must(Open(Config{}))
	must(d.VK.CreateSemaphore(&vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo}))
	if err := d.Close(); !errors.Is(err, ErrLeftOver) || !strings.Contains(err.Error(), "1 of VkSemaphore") {
		t.Errorf("got %v", err)
	}
}

func TestWhatTheDriverKeepsIsMeteredAndIsNoErrorOfClose(t *testing.T) {
	// The binding counts a semaphore as destroyed, and the driver is never told.
	defer vk.InterceptAll(func(api *vk.API) {
		api.Intercept(func(next vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				if cmd == vk.CommandDestroySemaphore {
					return 0
				}
				return next(cmd, args)
			}
		})
	})()
	t.Setenv("VK_INSTANCE_LAYERS", "")
	for _, off := range []bool{false, true} {
		d := must(Open(Config{NoCallbacks: off}))
		check(t, d.Close())
		if m := meters(d); m.HasCallbacks != (m.Callbacks.LiveBytes > 0) || off && m.Callbacks.Allocations != 0 {
			t.Errorf("with NoCallbacks %v, %d allocations left %d bytes", off, m.Callbacks.Allocations, m.Callbacks.LiveBytes)
		}
	}
}

func TestAValidationErrorIsReportedOnce(t *testing.T) {
	d, _ := open(t, simulate.Device{})
	d.VK.DestroySampler(must(d.VK.CreateSampler(&vk.SamplerCreateInfo{SType: vk.StructureTypeSamplerCreateInfo, MinLod: 2, MaxLod: 1})))
	if first, second := d.Err(), d.Err(); !errors.Is(first, ErrValidation) || second != nil {
		t.Errorf("got %v and then %v", first, second)
	}
}

func TestDepthIsAFormatThatCanAlsoBeSampled(t *testing.T) {
	d, _ := open(t, simulate.Device{Lacks: func(f vk.Format) vk.FormatFeatureFlags {
		return map[vk.Format]vk.FormatFeatureFlags{
			vk.FormatD32Sfloat: vk.FormatFeatureDepthStencilAttachment, vk.FormatX8D24UnormPack32: vk.FormatFeatureSampledImage,
		}[f]
	}})
	if d.Caps.DepthFormat != vk.FormatD16Unorm {
		t.Errorf("the depth format is %d", d.Caps.DepthFormat)
	}
}
