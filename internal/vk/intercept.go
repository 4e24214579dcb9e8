package vk

import (
	"slices"
	"sync"
	"unsafe"
)

// Call runs a command with its C arguments, VkDevice and pAllocator included, and returns the raw
// result. The arguments, and what they point to, are valid until it returns.
type Call func(cmd Command, args []uintptr) uintptr

// Intercept wraps every later call to the driver, so that a test can fake a device or a fault.
// It lies beneath the counting, and the latest wrapper runs first. The calls of forks pass through it
// too, one at a time. A wrapper may use the API itself, during a call that was made through that API.
func (a *API) Intercept(wrap func(next Call) Call) {
	i := &a.interception
	if i.chain == nil {
		i.chain = func(cmd Command, args []uintptr) uintptr { return i.caller.callDriver(cmd, args) }
	}
	i.chain = wrap(i.chain)
}

type interception struct {
	sync.Mutex
	chain  Call
	caller *API // the holder of the lock
}

func (a *API) callIntercepted(cmd Command, args []uintptr) uintptr {
	i := &a.interception
	if a.depth == 0 {
		i.Lock()
		defer i.Unlock()
		i.caller = a
	}
	a.depth++
	defer func() { a.depth-- }()
	return i.chain(cmd, args)
}

// Arg returns an argument of a Call as the pointer that it is.
func Arg[T any](arg uintptr) *T { return *(**T)(unsafe.Pointer(&arg)) }

var openHooks struct {
	sync.Mutex
	list []*func(*API)
}

// InterceptAll runs hook on every API opened from now until undo is called.
func InterceptAll(hook func(api *API)) (undo func()) {
	openHooks.Lock()
	defer openHooks.Unlock()
	openHooks.list = append(openHooks.list, &hook)
	return func() {
		openHooks.Lock()
		defer openHooks.Unlock()
		openHooks.list = slices.DeleteFunc(openHooks.list, func(h *func(*API)) bool { return h == &hook })
	}
}

func runOpenHooks(a *API) {
	openHooks.Lock()
	hooks := slices.Clone(openHooks.list)
	openHooks.Unlock()
	for _, hook := range hooks {
		(*hook)(a)
	}
}
