package xtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// The mouse's buttons, as X numbers them.
const (
	Left   = 1
	Middle = 2
	Right  = 3
)

// A Window is a window on the server. Points are in pixels from its top left corner.
type Window struct {
	t       testing.TB
	server  *Server
	id      id
	program *Program // whose window it is, if known
}

// Find waits for a window whose title matches a regular expression, and gives it the keyboard.
func (s *Server) Find(t testing.TB, title string) *Window {
	t.Helper()
	return (&Window{t: t, server: s}).find(title)
}

func (w *Window) find(title string) *Window {
	w.t.Helper()
	w.Await("a window called "+title, func() bool {
		found, err := w.server.tool(w.lifetime(), "xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title)
		if missing := (*exec.Error)(nil); errors.As(err, &missing) {
			w.t.Fatal(err)
		}
		number, err := strconv.ParseUint(string(bytes.TrimSpace(found)), 10, 64)
		w.id = id(number)
		return err == nil
	})
	w.Do("windowfocus", "--sync", w.ID())
	return w
}

// Await is the function Await, but fails at once if the window's program ends first.
func (w *Window) Await(what string, done func() bool) {
	w.t.Helper()
	Await(w.t, what, func() bool {
		w.t.Helper()
		w.checkRunning()
		return done()
	})
}

// lifetime returns a context that ends with the window's program. It is needed
// because ImageMagick's import waits for a click when asked for a window that
// has gone.
func (w *Window) lifetime() context.Context {
	if w.program == nil {
		return context.Background()
	}
	return w.program.lifetime
}

func (w *Window) checkRunning() {
	w.t.Helper()
	if w.program != nil && w.program.ended() {
		w.t.Fatalf("the program ended early, with %v:\n%s", w.program.process.ProcessState, w.program.Output())
	}
}

// ID is the window's number, for Do.
func (w *Window) ID() string { return strconv.FormatUint(uint64(w.id), 10) }

// Do runs xdotool and returns what it printed.
func (w *Window) Do(args ...string) string {
	w.t.Helper()
	return strings.TrimSpace(string(w.tool("xdotool", args...)))
}

func (w *Window) tool(name string, args ...string) []byte {
	w.t.Helper()
	ctx := w.lifetime()
	if name == "xdotool" {
		ctx = context.Background() // a key may well end the program
	}
	output, err := w.server.tool(ctx, name, args...)
	if err != nil {
		w.checkRunning()
		w.t.Fatal(err)
	}
	return output
}

// Title is the text of the title bar.
func (w *Window) Title() string { return w.Do("getwindowname", w.ID()) }

// Key presses and releases keys in turn. They have X's names, such as "w", "space" and "Escape".
func (w *Window) Key(names ...string) { w.Do(append([]string{"key"}, names...)...) }

// Hold presses a key, and returns the function that releases it.
func (w *Window) Hold(name string) (release func()) {
	w.Do("keydown", name)
	return func() { w.Do("keyup", name) }
}

// Point moves the mouse to a point.
func (w *Window) Point(to image.Point) {
	w.Do("mousemove", "--window", w.ID(), strconv.Itoa(to.X), strconv.Itoa(to.Y))
}

// Nudge moves the mouse from wherever it is.
func (w *Window) Nudge(by image.Point) {
	w.Do("mousemove_relative", "--", strconv.Itoa(by.X), strconv.Itoa(by.Y))
}

// Click presses and releases a button where the mouse is.
func (w *Window) Click(button int) { w.Do("click", "--delay", "1", strconv.Itoa(button)) }

// Drag moves the mouse between two points with a button down. It pauses at each step, as a hand
// does, so that a program which polls its input sees them apart.
func (w *Window) Drag(button int, from, to image.Point, pause func()) {
	w.Point(from)
	pause()
	w.Do("mousedown", strconv.Itoa(button))
	pause()
	w.Point(to)
	pause()
	w.Do("mouseup", strconv.Itoa(button))
}

// Wheel turns the wheel, away from the user for a positive count.
func (w *Window) Wheel(notches int) {
	button := "4"
	if notches < 0 {
		button, notches = "5", -notches
	}
	w.Do("click", "--repeat", strconv.Itoa(notches), "--delay", "1", button)
}

// Resize changes the window's size, as dragging its corner would.
func (w *Window) Resize(width, height int) {
	xlib.ResizeWindow(w.server.connection, w.id, int32(width), int32(height))
	xlib.Sync(w.server.connection, false)
}

// SetMinimised tells the window that it was minimised or restored, as a window manager would.
func (w *Window) SetMinimised(minimised bool) {
	const normal, iconic = 1, 3
	state, property := id(normal), w.server.atom("WM_STATE")
	if minimised {
		state = iconic
	}
	w.server.setWords(w.id, property, property, state, 0)
}

// RequestClose does what the title bar's close button does.
func (w *Window) RequestClose() {
	w.server.sendMessage(w.id, "WM_PROTOCOLS", w.server.atom("WM_DELETE_WINDOW"))
}

// Drop drops files on the window as a file manager does, by the XDND protocol. The window must
// take part, so one in this process passes a function that polls it; any other passes nil.
func (w *Window) Drop(poll func(), paths ...string) {
	w.t.Helper()
	const version = 5
	s := w.server
	source, uriList := s.newWindow(1, 1), s.atom("text/uri-list")
	xlib.SetSelectionOwner(s.connection, s.atom("XdndSelection"), source, 0)
	s.sendMessage(w.id, "XdndEnter", source, version<<24, uriList)
	s.sendMessage(w.id, "XdndDrop", source)
	request := new(event)
	w.Await("the window to ask for the dropped files", func() bool {
		if poll != nil {
			poll()
		}
		return xlib.CheckTypedWindowEvent(s.connection, source, selectionRequest, request)
	})
	var uris strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&uris, "%s\r\n", &url.URL{Scheme: "file", Path: path})
	}
	requestor, selection, target, property := request[5], request[6], request[7], request[8]
	s.setText(requestor, property, target, uris.String())
	s.send(requestor, &event{0: selectionNotify, 4: requestor, 5: selection, 6: target, 7: property})
}

// Screenshot reads the window's pixels from the server. With PLATEAU_PICTURES set to a folder, the
// test's last screenshot is saved there.
func (w *Window) Screenshot() *image.RGBA {
	w.t.Helper()
	file := w.tool("import", "-silent", "-window", w.ID(), "-quality", "10", "png24:-")
	decoded, err := png.Decode(bytes.NewReader(file))
	if folder := os.Getenv("PLATEAU_PICTURES"); folder != "" && err == nil {
		err = os.WriteFile(filepath.Join(folder, strings.ReplaceAll(w.t.Name(), "/", "-")+".png"), file, 0o666)
	}
	if err != nil {
		w.t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}

// AwaitPicture takes screenshots until one is accepted, and returns it.
func (w *Window) AwaitPicture(what string, accept func(*image.RGBA) bool) (picture *image.RGBA) {
	w.t.Helper()
	w.Await(what, func() bool {
		picture = w.Screenshot()
		return accept(picture)
	})
	return picture
}

// In returns the same window for a subtest, which then takes its failures.
func (w *Window) In(t testing.TB) *Window {
	other := *w
	other.t = t
	return &other
}
