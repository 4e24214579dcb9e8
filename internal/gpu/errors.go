package gpu

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// The causes that a caller can act on. Exhausted memory is [meter.ErrOutOfMemory].
var (
	ErrDeviceLost  = errors.New("the device was lost")
	ErrSurfaceLost = errors.New("the window's surface was lost")
	ErrValidation  = errors.New("the validation layer found an error")
	ErrLeftOver    = errors.New("left over after the device was closed")
)

// Check gives a Vulkan error its cause, and remembers a lost device.
func (d *Device) Check(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrDeviceLost), errors.Is(err, ErrSurfaceLost), errors.Is(err, meter.ErrOutOfMemory):
		return err
	case errors.Is(err, vk.ErrorDeviceLost):
		return d.lose(err)
	case errors.Is(err, vk.ErrorSurfaceLostKHR):
		return fmt.Errorf("%w: %w", ErrSurfaceLost, err)
	case errors.Is(err, vk.ErrorOutOfDeviceMemory), errors.Is(err, vk.ErrorOutOfHostMemory),
		errors.Is(err, vk.ErrorTooManyObjects), errors.Is(err, vk.ErrorMemoryMapFailed),
		errors.Is(err, vk.ErrorOutOfPoolMemory), errors.Is(err, vk.ErrorFragmentedPool), errors.Is(err, vk.ErrorFragmentation):
		return fmt.Errorf("%w: %w", meter.ErrOutOfMemory, err)
	}
	return err
}

func (d *Device) lose(cause error) error {
	if d.lost == nil {
		d.lost = fmt.Errorf("%w: %w", ErrDeviceLost, cause)
	}
	return d.lost
}

// Defer keeps the error of a call that has no result to put it in, for [Device.Err].
func (d *Device) Defer(err error) {
	if d.deferred == nil {
		d.deferred = d.Check(err)
	}
}

// Err reports what went wrong outside any call that could return it: a lost device, what was given
// to [Device.Defer], or the validation layer's errors.
func (d *Device) Err() error {
	if d.lost != nil {
		return d.lost
	}
	if err := d.deferred; err != nil {
		d.deferred = nil
		return err
	}
	return d.validationErrors.take()
}

// validationErrors collects the validation layer's errors, which arrive on any thread.
type validationErrors struct {
	sync.Mutex
	messages []string
}

const maxValidationErrors = 4

func (c *validationErrors) add(message string) {
	c.Lock()
	defer c.Unlock()
	if len(c.messages) < maxValidationErrors {
		c.messages = append(c.messages, message)
	}
}

func (c *validationErrors) take() error {
	c.Lock()
	defer c.Unlock()
	if len(c.messages) == 0 {
		return nil
	}
	err := fmt.Errorf("%w:\n%s", ErrValidation, strings.Join(c.messages, "\n"))
	c.messages = nil
	return err
}
