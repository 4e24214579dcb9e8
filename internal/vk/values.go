package vk

import (
	"bytes"
	"math"
	"unsafe"
)

// APIVersion13 is VK_API_VERSION_1_3.
const APIVersion13 = 1<<22 | 3<<12

// Pointer is C's void*. Unlike a uintptr, it keeps what it points to alive.
type Pointer unsafe.Pointer

// Ptr returns p as a Pointer.
func Ptr[T any](p *T) Pointer { return Pointer(p) }

// CString returns a copy of s that ends in a zero byte.
func CString(s string) *byte { return &append([]byte(s), 0)[0] }

// GoString returns a copy of text up to its first zero byte.
func GoString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text)
}

// Bytes returns the memory of values, whose type must hold no pointers.
func Bytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*sizeOf[T]())
}

// BytesOf returns the memory of *value, whose type must hold no pointers.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }

// Slice returns memory as the whole values of T that fit in it.
// T must hold no pointers, and memory must be aligned for it.
func Slice[T any](memory []byte) []T {
	n := len(memory) / sizeOf[T]()
	if n == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}

func sizeOf[T any]() int {
	var p *T
	return int(unsafe.Sizeof(*p))
}

// ClearValue is the union VkClearValue.
type ClearValue [4]uint32

// ClearColorValue is the union VkClearColorValue, which fills a VkClearValue.
type ClearColorValue = ClearValue

// ClearColor returns the value that clears an image of a float or normalised format.
func ClearColor(r, g, b, a float32) ClearValue {
	return ClearValue{math.Float32bits(r), math.Float32bits(g), math.Float32bits(b), math.Float32bits(a)}
}

// ClearDepth returns the value that clears depth, and stencil to 0.
func ClearDepth(depth float32) ClearValue { return ClearValue{math.Float32bits(depth)} }
