package xtest

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// id is an XID or an Atom.
type id uint64

// event is an XEvent on a 64-bit system, where each field of the events in use has a word to itself.
type event [24]id

// Event types, from X.h.
const (
	selectionRequest = 30
	selectionNotify  = 31
	clientMessage    = 33
)

var xlib struct {
	OpenDisplay           func(name string) uintptr
	CloseDisplay          func(display uintptr)
	Sync                  func(display uintptr, discard bool)
	DefaultRootWindow     func(display uintptr) id
	InternAtom            func(display uintptr, name string, onlyIfExists bool) id
	CreateSimpleWindow    func(display uintptr, parent id, x, y, width, height, borderWidth int32, border, background uint64) id
	ClearWindow           func(display uintptr, window id)
	MapWindow             func(display uintptr, window id)
	ResizeWindow          func(display uintptr, window id, width, height int32)
	DestroyWindow         func(display uintptr, window id)
	ChangeProperty        func(display uintptr, window, property, kind id, bits, mode int32, data unsafe.Pointer, count int32)
	SetSelectionOwner     func(display uintptr, selection, owner id, time uint64)
	SendEvent             func(display uintptr, window id, propagate bool, mask int64, e *event)
	CheckTypedWindowEvent func(display uintptr, window id, kind int32, e *event) bool
}

var loadXlib = sync.OnceValue(func() error {
	library, err := purego.Dlopen("libX11.so.6", purego.RTLD_NOW)
	if err != nil {
		return fmt.Errorf("tests of windows need libX11: %w", err)
	}
	purego.RegisterLibFunc(&xlib.OpenDisplay, library, "XOpenDisplay")
	purego.RegisterLibFunc(&xlib.CloseDisplay, library, "XCloseDisplay")
	purego.RegisterLibFunc(&xlib.Sync, library, "XSync")
	purego.RegisterLibFunc(&xlib.DefaultRootWindow, library, "XDefaultRootWindow")
	purego.RegisterLibFunc(&xlib.InternAtom, library, "XInternAtom")
	purego.RegisterLibFunc(&xlib.CreateSimpleWindow, library, "XCreateSimpleWindow")
	purego.RegisterLibFunc(&xlib.ClearWindow, library, "XClearWindow")
	purego.RegisterLibFunc(&xlib.MapWindow, library, "XMapWindow")
	purego.RegisterLibFunc(&xlib.ResizeWindow, library, "XResizeWindow")
	purego.RegisterLibFunc(&xlib.DestroyWindow, library, "XDestroyWindow")
	purego.RegisterLibFunc(&xlib.ChangeProperty, library, "XChangeProperty")
	purego.RegisterLibFunc(&xlib.SetSelectionOwner, library, "XSetSelectionOwner")
	purego.RegisterLibFunc(&xlib.SendEvent, library, "XSendEvent")
	purego.RegisterLibFunc(&xlib.CheckTypedWindowEvent, library, "XCheckTypedWindowEvent")
	return nil
})

func (s *Server) atom(name string) id { return xlib.InternAtom(s.connection, name, false) }

func (s *Server) newWindow(width, height int) id {
	return xlib.CreateSimpleWindow(s.connection, xlib.DefaultRootWindow(s.connection), 0, 0, int32(width), int32(height), 0, 0, 0)
}

func (s *Server) setText(window, property, kind id, text string) {
	xlib.ChangeProperty(s.connection, window, property, kind, 8, 0, unsafe.Pointer(unsafe.StringData(text)), int32(len(text)))
}

func (s *Server) setWords(window, property, kind id, words ...id) {
	xlib.ChangeProperty(s.connection, window, property, kind, 32, 0, unsafe.Pointer(&words[0]), int32(len(words)))
	xlib.Sync(s.connection, false)
}

func (s *Server) send(window id, e *event) {
	xlib.SendEvent(s.connection, window, false, 0, e)
	xlib.Sync(s.connection, false)
}

func (s *Server) sendMessage(window id, kind string, words ...id) {
	e := &event{0: clientMessage, 4: window, 5: s.atom(kind), 6: 32}
	copy(e[7:], words)
	s.send(window, e)
}
