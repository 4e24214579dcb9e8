package simulate

import (
	"fmt"
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

// A Fault makes a call fail without reaching the driver. The zero Fault fails nothing.
type Fault struct {
	// Call counts from 1 among the calls that can fail, of all the simulation's APIs.
	Call   int
	Result vk.Result
	// Lasting makes every later call fail too. A lost device is always lasting, but only for the API
	// that it struck, and goes on being lost after the next [Simulation.Inject].
	Lasting bool
	// Only, if set, lists the commands that count and fail.
	Only []vk.Command
}

// Inject replaces the fault, and counts calls from 0 again.
func (s *Simulation) Inject(f Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fault, s.calls, s.struck = f, 0, nil
}

// Calls counts the calls that could have failed since the last [Simulation.Inject].
func (s *Simulation) Calls() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls
}

// Struck names the first command that the fault made fail, and wraps its result. It is nil until then.
func (s *Simulation) Struck() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.struck
}

// strikes counts a call, and returns the fault if that makes it fail.
func (s *Simulation) strikes(cmd vk.Command) (Fault, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f := s.fault
	if f.Only != nil && !slices.Contains(f.Only, cmd) {
		return f, false
	}
	if s.calls++; s.calls == f.Call {
		s.struck = fmt.Errorf("%s: %w", cmd, f.Result)
		return f, true
	}
	return f, s.struck != nil && f.Lasting && f.Result != vk.ErrorDeviceLost
}

func (d *driver) inject(next vk.Call) vk.Call {
	var lost bool
	device := new([1]uintptr) // the argument of vkDeviceWaitIdle
	return func(cmd vk.Command, args []uintptr) (result uintptr) {
		// Vulkan gives vkFreeDescriptorSets a result, but no way to fail.
		if cmd.CanFail() && cmd != vk.CommandFreeDescriptorSets {
			if lost {
				return vk.ErrorDeviceLost.Raw()
			}
			if f, strikes := d.simulation.strikes(cmd); strikes {
				// A lost device has stopped, so the real device must be idle too.
				// The same holds when no wait can succeed any more, since the
				// caller can then only destroy what the device may be using.
				lost = f.Result == vk.ErrorDeviceLost
				if device[0] != 0 && (lost || f.Lasting && cmd == vk.CommandDeviceWaitIdle) {
					next(vk.CommandDeviceWaitIdle, device[:])
				}
				d.simulation.count(0)
				return f.Result.Raw()
			}
		}
		result = next(cmd, args)
		switch {
		case cmd == vk.CommandCreateDevice && succeeded(result):
			device[0] = *vk.Arg[uintptr](args[3])
		case cmd == vk.CommandDestroyDevice:
			device[0] = 0
		case cmd == vk.CommandCreateInstance && succeeded(result):
			d.simulation.count(+1)
		case cmd == vk.CommandDestroyInstance:
			d.simulation.count(-1)
		}
		return result
	}
}

// count changes the number of instances, and reports the new number.
func (s *Simulation) count(change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.instances += change; s.onChange != nil && s.struck != nil {
		s.onChange(s.struck, s.instances)
	}
}
