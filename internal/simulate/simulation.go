package simulate

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/plateau/plateau/internal/vk"
)

// A Simulation puts one kind of device under every API that is opened until it is stopped.
// Its methods are safe from any goroutine.
type Simulation struct {
	undo func()
	// FromEnvironment sets these before the first call.
	onMistake func(error)
	onChange  func(struck error, instances int)

	mu               sync.Mutex
	mistakes         []error
	instances        int
	cached, compiled int
	fault            Fault
	calls            int
	struck           error
}

// Start begins a simulation.
func Start(device Device) *Simulation {
	s := new(Simulation)
	s.undo = vk.InterceptAll(func(api *vk.API) {
		d := &driver{Device: device, api: api, simulation: s}
		// Each wrapper wraps those before it, so a call that is made to fail
		// reaches none of them.
		for _, wrap := range []func(vk.Call) vk.Call{d.lag, d.remap, d.port, d.signalEarly, d.cache, d.describe, d.enforce, d.inject} {
			api.Intercept(wrap)
		}
	})
	return s
}

// Stop leaves later APIs alone. Those that are open stay simulated.
func (s *Simulation) Stop() { s.undo() }

// Mistakes returns the rules that were broken since it was last called, or nil.
func (s *Simulation) Mistakes() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := errors.Join(s.mistakes...)
	s.mistakes = nil
	return err
}

// Instances counts the Vulkan instances that exist. It is a mistake to destroy one before all else
// that was made with it, so 0 with no mistakes means that every object was destroyed.
func (s *Simulation) Instances() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.instances
}

// A driver is the simulation of one API. Like the API, it is used by one goroutine at a time.
type driver struct {
	Device
	api        *vk.API
	simulation *Simulation
	limits     vk.PhysicalDeviceLimits // as reported for the open device
}

const maxMistakes = 8

func (d *driver) mistake(format string, args ...any) {
	s, err := d.simulation, fmt.Errorf("simulated device %q: %s", d.Name, fmt.Sprintf(format, args...))
	if s.onMistake != nil {
		s.onMistake(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.mistakes) < maxMistakes && !slices.ContainsFunc(s.mistakes, func(e error) bool { return e.Error() == err.Error() }) {
		s.mistakes = append(s.mistakes, err)
	}
}

// within reports a value that is above the named limit.
func within[V, L uint32 | uint64 | int](d *driver, name string, value V, limit L) {
	if uint64(value) > uint64(limit) {
		d.mistake("%d is above %s, which is %d", value, name, limit)
	}
}

// aligned reports a value that is no multiple of the named limit.
func (d *driver) aligned(name string, value, multiple uint64) {
	if value%multiple != 0 {
		d.mistake("%d is no multiple of %s, which is %d", value, name, multiple)
	}
}
