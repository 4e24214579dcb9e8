package vk

import (
	"runtime"
	"testing"
	"unsafe"
)

// The C library stands in for a driver, so that an architecture can be tested where it has none.
func TestEveryArgumentArrivesWithoutADriver(t *testing.T) {
	api := &API{shared: new(shared)}
	api.entries[CommandCmdBlitImage] = must(librarySymbol("libc.so.6", "snprintf"))(t)
	text := make([]byte, 128)
	f := api.frame()
	f.hold(0, unsafe.Pointer(&text[0]))
	f.hold(2, unsafe.Pointer(CString("%lx %lx %lx %lx %lx")))
	f.args[1] = uintptr(len(text))
	copy(f.args[3:], []uintptr{0x1111111100000001, 2, 3, 4, 0x5555555500000005})
	const want = "1111111100000001 2 3 4 5555555500000005"
	if length := api.call(f, CommandCmdBlitImage, maxArgs); GoString(text) != want || int(length) != len(want) {
		t.Errorf("on %s, C wrote %q and returned %d", runtime.GOARCH, GoString(text), length)
	}
}

func TestANegativeResultIsAnErrorWithoutADriver(t *testing.T) {
	api := &API{shared: new(shared)}
	api.entries[CommandDeviceWaitIdle] = must(librarySymbol("libc.so.6", "atoi"))(t)
	f := api.frame()
	f.hold(0, unsafe.Pointer(CString("-4")))
	if err := api.try(f, CommandDeviceWaitIdle, 1); err == nil || err.Error() != "vkDeviceWaitIdle: "+ErrorDeviceLost.Error() {
		t.Errorf("got %v", err)
	}
}
