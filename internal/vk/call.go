package vk

import (
	"fmt"
	"unsafe"

	"github.com/plateau/plateau/internal/ccall"
)

// Command names a Vulkan command.
type Command uint16

// level is the object on which a command's entry point is looked up.
type level uint8

const (
	levelLoader level = iota
	levelInstance
	levelDevice
)

type commandInfo struct {
	name         string
	level        level
	allocatorArg int8
	canFail      bool
	optional     bool // It belongs to an extension.
}

// String returns the C name, such as "vkCreateBuffer".
func (c Command) String() string { return commands[c].name }

// CanFail reports whether the command returns a VkResult.
func (c Command) CanFail() bool { return commands[c].canFail }

// AllocatorArg returns the position of pAllocator among the C arguments, or -1.
func (c Command) AllocatorArg() int { return int(commands[c].allocatorArg) }

const (
	maxArgs = ccall.MaxArgs
	// maxCallDepth bounds how deeply interceptors may call back into their API.
	maxCallDepth = 4
)

// frame holds one call's arguments. It lies inside the API, so on the heap.
type frame struct {
	args [maxArgs]uintptr
	held [maxArgs]unsafe.Pointer
	// out takes a handle or scalar that passes by pointer. Every platform is little-endian,
	// so it serves 32-bit values too.
	out uint64
}

func (a *API) frame() *frame { return &a.frames[a.depth] }

// hold passes a pointer. Storing it makes what it leads to escape, and keeps that alive until the call ends.
func (f *frame) hold(arg int, p unsafe.Pointer) {
	f.held[arg] = p
	f.args[arg] = uintptr(p)
}

// input passes a pointer to one value.
func (f *frame) input(arg int, value uint64) {
	f.out = value
	f.args[arg] = uintptr(unsafe.Pointer(&f.out))
}

// output passes a pointer to f.out, cleared.
func (f *frame) output(arg int) { f.input(arg, 0) }

// call runs a command. The result has a meaning only if the command can fail.
func (a *API) call(f *frame, cmd Command, argCount int) Result {
	if a.list != nil {
		a.list.add(f, cmd, argCount)
		return Success
	}
	result := a.dispatch(cmd, f.args[:argCount])
	f.held = [maxArgs]unsafe.Pointer{}
	return Result(result)
}

func (a *API) dispatch(cmd Command, args []uintptr) uintptr {
	if a.interception.chain == nil {
		return a.callDriver(cmd, args)
	}
	return a.callIntercepted(cmd, args)
}

func (a *API) try(f *frame, cmd Command, argCount int) error {
	return a.call(f, cmd, argCount).errorOf(cmd)
}

func (a *API) callDriver(cmd Command, args []uintptr) uintptr {
	entry := a.entries[cmd]
	if entry == 0 {
		if !commands[cmd].canFail && !commands[cmd].optional {
			panic("vk: " + cmd.String() + " is not loaded")
		}
		return ErrorExtensionNotPresent.Raw()
	}
	a.pool.enter()
	result := a.caller.Call(entry, args)
	a.pool.leave()
	return result
}

// enumerate runs a command whose last two arguments are a count and an array: once for the count and
// once to fill, and again if the list grew in between.
func enumerate[T any](a *API, f *frame, cmd Command, argCount int) ([]T, error) {
	const maxAttempts = 8
	leading := *f
	run := func(list []T) Result {
		*f = leading
		f.input(argCount-2, uint64(len(list)))
		f.hold(argCount-1, unsafe.Pointer(unsafe.SliceData(list)))
		if result := a.call(f, cmd, argCount); cmd.CanFail() {
			return result
		}
		return Success
	}
	for range maxAttempts {
		if result := run(nil); result != Success || f.out == 0 {
			return nil, result.errorOf(cmd)
		}
		list := make([]T, f.out)
		switch result := run(list); result {
		case Success:
			return list[:f.out], nil
		case Incomplete:
		default:
			return nil, result.errorOf(cmd)
		}
	}
	return nil, &callError{cmd, Incomplete}
}

// sameLength guards arrays that share a count, since the driver would read past the shorter.
func sameLength(cmd Command, first, other int) {
	if first != other {
		panic(fmt.Sprintf("vk: %s was given arrays of %d and %d elements", cmd, first, other))
	}
}
