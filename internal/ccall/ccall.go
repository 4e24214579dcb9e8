// Package ccall calls a C function whose arguments are all integers or pointers, and never allocates.
//
// purego.SyscallN does the same through a sync.Pool, which it refills after each collection and on
// each processor. That would be garbage in a frame.
package ccall

// MaxArgs is the most arguments that a call can have.
const MaxArgs = 8

// A Caller is the storage for one call at a time. It must be on the heap, where it cannot move.
type Caller struct {
	function uintptr
	args     [MaxArgs]uintptr
	result   uintptr
}

// Call calls function, and returns what it left in the integer result register.
func (c *Caller) Call(function uintptr, args []uintptr) uintptr {
	c.function = function
	c.run(copy(c.args[:len(args)], args))
	return c.result
}
