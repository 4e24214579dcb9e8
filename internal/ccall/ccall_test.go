package ccall

import (
	"runtime"
	"testing"

	"github.com/ebitengine/purego"
)

func TestEveryArgumentArrivesInItsPlace(t *testing.T) {
	digits := purego.NewCallback(func(a, b, c, d, e, f, g, h uintptr) uintptr {
		runtime.GC() // C may call back into Go, which may move stacks
		return a<<56 | b<<48 | c<<40 | d<<32 | e<<24 | f<<16 | g<<8 | h
	})
	if got := new(Caller).Call(digits, []uintptr{1, 2, 3, 4, 5, 6, 7, 8}); got != 0x0102030405060708 {
		t.Errorf("got %#x", got)
	}
}
