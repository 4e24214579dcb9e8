package vk

import "fmt"

var resultCauses = map[Result]string{
	NotReady:                  "the result is not ready",
	Timeout:                   "the wait timed out",
	Incomplete:                "the list kept growing while it was read",
	SuboptimalKHR:             "the swapchain no longer suits the window",
	ErrorOutOfHostMemory:      "out of system memory",
	ErrorOutOfDeviceMemory:    "out of device memory",
	ErrorInitializationFailed: "the driver could not initialise the object",
	ErrorDeviceLost:           "the device was lost",
	ErrorMemoryMapFailed:      "device memory could not be mapped",
	ErrorLayerNotPresent:      "a layer is not installed",
	ErrorExtensionNotPresent:  "the driver lacks an extension or a command",
	ErrorFeatureNotPresent:    "the device lacks a feature",
	ErrorIncompatibleDriver:   "no installed driver supports this version of Vulkan",
	ErrorTooManyObjects:       "the device's limit on objects of this type was reached",
	ErrorFormatNotSupported:   "the device does not support the format",
	ErrorFragmentedPool:       "the descriptor pool is fragmented",
	ErrorOutOfPoolMemory:      "the descriptor pool is full",
	ErrorFragmentation:        "memory is too fragmented",
	ErrorSurfaceLostKHR:       "the window's surface was lost",
	ErrorNativeWindowInUseKHR: "the window is in use by another renderer",
	ErrorOutOfDateKHR:         "the window changed, so the swapchain must be made again",
}

// Error gives the cause and the C name.
//
// A command returns nil for Success. It returns any other non-negative Result bare, with its outputs
// valid, and wraps a negative one in an error that names the command.
func (r Result) Error() string {
	name, ok := resultNames[r]
	if !ok {
		name = fmt.Sprintf("VkResult %d", int32(r))
	}
	if cause, ok := resultCauses[r]; ok {
		return cause + " (" + name + ")"
	}
	return name
}

// Raw returns the result as a Call returns it.
func (r Result) Raw() uintptr { return uintptr(r) }

func (r Result) errorOf(cmd Command) error {
	switch {
	case r == Success:
		return nil
	case r == SuboptimalKHR:
		return SuboptimalKHR // Go boxes a constant, or a value below 256, without allocating.
	case r > 0:
		return r
	}
	return &callError{cmd, r}
}

type callError struct {
	command Command
	result  Result
}

func (e *callError) Error() string { return e.command.String() + ": " + e.result.Error() }
func (e *callError) Unwrap() error { return e.result }
