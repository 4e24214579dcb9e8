package simulate

import (
	"unsafe"

	"github.com/plateau/plateau/internal/vk"
)

func succeeded(result uintptr) bool { return vk.Result(result) == vk.Success }

// list returns a C array.
func list[T any, N uint32 | uintptr](first *T, count N) []T {
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, count)
}

// address is the argument for a pointer. What it points at must be on the heap, and kept alive.
func address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// header is how every structure in a pNext chain begins.
type header struct {
	sType vk.StructureType
	next  vk.Pointer
}

// link returns the pointer in a chain that leads to a type of structure, or else the one that ends it.
func link(chain *vk.Pointer, sType vk.StructureType) *vk.Pointer {
	for *chain != nil && (*header)(*chain).sType != sType {
		chain = &(*header)(*chain).next
	}
	return chain
}

// find returns the structure of a type in a chain, or nil.
func find[T any](chain vk.Pointer, sType vk.StructureType) *T { return (*T)(*link(&chain, sType)) }

// unlink takes the structure of a type out of a chain until restore is called.
func unlink(chain *vk.Pointer, sType vk.StructureType) (restore func()) {
	at := link(chain, sType)
	taken := *at
	if taken != nil {
		*at = (*header)(taken).next
	}
	return func() { *at = taken }
}

func text(start *byte) string {
	n := 0
	for *(*byte)(unsafe.Add(unsafe.Pointer(start), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(start, n))
}
