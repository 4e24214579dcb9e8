//go:build !windows

package ccall

import (
	"unsafe"

	_ "github.com/ebitengine/purego" // makes the runtime able to call C without cgo
)

// trampoline is the address of the C-convention routine that unpacks a Caller.
var trampoline uintptr

//go:linkname cgocall runtime.cgocall
func cgocall(function uintptr, arg unsafe.Pointer) int32

// run passes all MaxArgs arguments. The caller removes them in C's conventions, so spare ones do no harm.
func (c *Caller) run(int) { cgocall(trampoline, unsafe.Pointer(c)) }
