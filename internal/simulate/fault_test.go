package simulate_test

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func TestAFaultStrikesTheCallsThatItNames(t *testing.T) {
	const memory = vk.ErrorOutOfDeviceMemory
	for _, c := range []struct {
		fault simulate.Fault
		want  string // four calls, and one more after the fault is taken away
	}{
		{simulate.Fault{}, "....."},
		{simulate.Fault{Call: 2, Result: memory}, ".x..."},
		{simulate.Fault{Call: 2, Result: memory, Lasting: true}, ".xxx."},
		{simulate.Fault{Call: 3, Result: vk.ErrorDeviceLost}, "..xxx"},
		{simulate.Fault{Call: 1, Result: memory, Only: []vk.Command{vk.CommandQueueSubmit2}}, "....."},
	} {
		b, got := open(t, simulate.Device{}), ""
		b.Inject(c.fault)
		for call := range 5 {
			if call == 4 {
				if struck := b.Struck(); (struck != nil) != (got != "....") {
					t.Errorf("after %s, the fault struck: %v", got, struck)
				}
				b.Inject(simulate.Fault{})
			}
			if errors.Is(b.VK.DeviceWaitIdle(), c.fault.Result) {
				got += "x"
			} else {
				got += "."
			}
		}
		if got != c.want {
			t.Errorf("%+v gave %s, want %s", c.fault, got, c.want)
		}
	}
}
