package vk

import (
	"runtime"
	"sync"

	"github.com/plateau/plateau/internal/ccall"
)

var poolFunctions = sync.OnceValues(func() (push, pop uintptr) {
	find := func(name string) uintptr {
		function, err := librarySymbol("/usr/lib/libobjc.A.dylib", name)
		if err != nil {
			panic("vk: the Objective-C runtime, which is part of macOS, did not load: " + err.Error())
		}
		return function
	}
	return find("objc_autoreleasePoolPush"), find("objc_autoreleasePoolPop")
})

// autoreleasePool pushes one pool for the outermost of nested calls to
// EnterPool.
type autoreleasePool struct {
	depth  int
	token  [1]uintptr
	caller ccall.Caller
}

func (p *autoreleasePool) enter() {
	if p.depth++; p.depth > 1 {
		return
	}
	runtime.LockOSThread() // A pool belongs to the thread that pushed it.
	push, _ := poolFunctions()
	p.token[0] = p.caller.Call(push, nil)
}

func (p *autoreleasePool) leave() {
	if p.depth--; p.depth > 0 {
		return
	}
	_, pop := poolFunctions()
	p.caller.Call(pop, p.token[:])
	runtime.UnlockOSThread()
}
