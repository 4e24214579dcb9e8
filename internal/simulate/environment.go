package simulate

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/plateau/plateau/internal/vk"
)

// FromEnvironment starts the simulation that two variables ask for, for the life of the process.
//
// PLATEAU_DEVICE is the name of one of [Devices]. A broken rule panics.
//
// PLATEAU_FAULT is "memory:N" to fail the Nth call that can fail, "memory:N+" to fail all from the
// Nth, or "lost:N" to lose the device there. Once that has struck, a line on standard error says
// how many instances exist whenever that changes.
func FromEnvironment() error {
	device, err := parseDevice(os.Getenv("PLATEAU_DEVICE"))
	if err != nil {
		return fmt.Errorf("PLATEAU_DEVICE: %w", err)
	}
	fault, err := parseFault(os.Getenv("PLATEAU_FAULT"))
	if err != nil {
		return fmt.Errorf("PLATEAU_FAULT: %w", err)
	}
	s, logger, last := Start(device), log.New(os.Stderr, "simulate: ", 0), -1
	s.onMistake = func(err error) { panic(err) }
	s.onChange = func(struck error, instances int) {
		if instances != last {
			logger.Printf("%d instances exist after the fault in %v", instances, struck)
		}
		last = instances
	}
	s.Inject(fault)
	return nil
}

func parseDevice(name string) (Device, error) {
	if name == "" {
		return Device{}, nil
	}
	var names []string
	for _, d := range Devices {
		names = append(names, d.Name)
	}
	if i := slices.Index(names, name); i >= 0 {
		return Devices[i], nil
	}
	return Device{}, fmt.Errorf("%q is not one of %s", name, strings.Join(names, ", "))
}

func parseFault(text string) (f Fault, err error) {
	if text == "" {
		return Fault{}, nil
	}
	kind, number, _ := strings.Cut(text, ":")
	number, f.Lasting = strings.CutSuffix(number, "+")
	f.Result = map[string]vk.Result{"memory": vk.ErrorOutOfDeviceMemory, "lost": vk.ErrorDeviceLost}[kind]
	if f.Call, err = strconv.Atoi(number); err != nil || f.Call < 1 || f.Result == vk.Success {
		return Fault{}, fmt.Errorf("%q is not memory:N, memory:N+ or lost:N, with N from 1", text)
	}
	return f, nil
}
