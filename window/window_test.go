//go:build linux && cgo

package window_test

import (
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/xtest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/window"
)

var server *xtest.Server

func TestMain(m *testing.M) {
	var err error
	if server, err = xtest.Launch(); err != nil {
		log.Fatal(err)
	}
	defer server.Stop()
	if err := os.Setenv("DISPLAY", server.Display); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// desk is a window, and the user in front of it.
type desk struct {
	*window.Window
	user *xtest.Window
}

func open(t *testing.T, title string) desk {
	win := rendertest.Must(window.Open(window.Config{Title: title, Width: 120, Height: 90}))
	t.Cleanup(win.Close)
	d := desk{win, server.Find(t, "^"+title+"$")}
	d.user.Point(image.Pt(7, 5))
	d.until("the focus and the mouse", func() bool { return win.Focused() && win.Cursor() == mgl32.Vec2{7, 5} })
	return d
}

func (d desk) until(what string, done func() bool) {
	d.user.Await(what, func() bool {
		d.Poll()
		return done()
	})
}

func (d desk) untilSize(width, height int) {
	d.until(fmt.Sprintf("a size of %d×%d", width, height), func() bool { return image.Pt(d.FramebufferSize()) == image.Pt(width, height) })
}

func TestAKeyIsPressedOnceAndHeldUntilItIsReleased(t *testing.T) {
	d := open(t, "keys")
	release := d.user.Hold("w")
	d.until("the press", func() bool { return d.Pressed(window.KeyW) })
	d.until("a repeat", func() bool {
		if d.Pressed(window.KeyW) || !d.Held(window.KeyW) || d.Held(window.KeyS) {
			t.Fatal("W should be held, and no longer new")
		}
		return d.Repeated(window.KeyW)
	})
	release()
	d.until("the release", func() bool { return d.Released(window.KeyW) && !d.Held(window.KeyW) })
}

func TestTypedTextArrivesOnceAndInOrder(t *testing.T) {
	d := open(t, "text")
	const want = "Fern #2!"
	d.user.Do("type", want)
	var typed []rune
	d.until("the text", func() bool {
		typed = append(typed, d.Text()...)
		return len(typed) >= len(want)
	})
	if d.Poll(); string(typed) != want || len(d.Text()) != 0 {
		t.Errorf("got %q, and then %q", string(typed), string(d.Text()))
	}
}

func TestTheMouseClicksMovesAndScrolls(t *testing.T) {
	d := open(t, "mouse")
	for button, key := range map[int]window.Key{xtest.Left: window.MouseLeft, xtest.Right: window.MouseRight, xtest.Middle: window.MouseMiddle, 8: window.MouseBack} {
		d.user.Click(button)
		d.until("a click", func() bool { return d.Pressed(key) })
	}
	var motion, wheel mgl32.Vec2
	reach := func(at image.Point) {
		d.user.Point(at)
		d.until("the mouse to arrive", func() bool {
			motion, wheel = motion.Add(d.Motion()), wheel.Add(d.Wheel())
			return d.Cursor() == mgl32.Vec2{float32(at.X), float32(at.Y)}
		})
	}
	d.user.Wheel(3)
	d.user.Wheel(-1)
	reach(image.Pt(50, 25))
	if motion != (mgl32.Vec2{43, 20}) || wheel != (mgl32.Vec2{0, 2}) {
		t.Errorf("the mouse moved by %v and the wheel by %v", motion, wheel)
	}
	d.user.Point(image.Pt(600, 600))
	if reach(image.Pt(2, 80)); motion != (mgl32.Vec2{43, 20}) {
		t.Errorf("leaving and coming back made the motion %v", motion)
	}
}

func TestACapturedCursorMovesBeyondTheScreenAndComesBack(t *testing.T) {
	d := open(t, "capture")
	d.CaptureCursor(true)
	d.Poll()
	var travelled mgl32.Vec2
	for step := float32(1); travelled.X() < xtest.ScreenWidth; step++ {
		d.user.Nudge(image.Pt(50, -3))
		d.until("the motion", func() bool {
			travelled = travelled.Add(d.Motion())
			return travelled.X() >= 50*step
		})
		if travelled != (mgl32.Vec2{50 * step, -3 * step}) || d.Cursor() != (mgl32.Vec2{7, 5}) || !d.CursorCaptured() {
			t.Fatalf("after step %g the mouse has moved by %v and is at %v", step, travelled, d.Cursor())
		}
	}
	d.CaptureCursor(false)
	d.user.Nudge(image.Pt(1, 1))
	travelled = mgl32.Vec2{}
	d.until("the cursor to go on from where it was", func() bool {
		travelled = travelled.Add(d.Motion())
		return d.Cursor() == mgl32.Vec2{8, 6}
	})
	if travelled != (mgl32.Vec2{1, 1}) {
		t.Errorf("letting go made the motion %v", travelled)
	}
}

func TestDroppedFilesKeepTheirNames(t *testing.T) {
	d := open(t, "drop")
	want := []string{"/models/old oak.glb", "/models/城 100%.gltf"}
	d.user.Drop(func() { d.Poll() }, want...)
	d.until("the drop", func() bool { return d.Dropped() != nil })
	got := d.Dropped()
	if d.Poll(); !slices.Equal(got, want) || d.Dropped() != nil {
		t.Errorf("got %q, and then %q", got, d.Dropped())
	}
}

func TestTitleSizeAndFullScreenFollowTheGameAndTheDesktop(t *testing.T) {
	d := open(t, "title")
	d.SetTitle("Tal 谷")
	d.until("the title", func() bool { return d.user.Title() == "Tal 谷" })
	d.user.Resize(201, 77)
	d.untilSize(201, 77)
	d.SetFullscreen(true)
	d.untilSize(xtest.ScreenWidth, xtest.ScreenHeight)
	d.SetFullscreen(true)
	if !d.Fullscreen() || d.ContentScale() != 1 {
		t.Errorf("full screen is %t, at a scale of %g", d.Fullscreen(), d.ContentScale())
	}
	d.SetFullscreen(false)
	d.untilSize(201, 77)
}

func TestTheGameSetsTheSizeAndChoosesAMonitor(t *testing.T) {
	d := open(t, "monitor")
	rendertest.Check(t, d.SetSize(150, 70))
	d.untilSize(150, 70)
	if d.SetSize(0, 10) == nil {
		t.Error("a width of 0 was taken")
	}
	monitor := rendertest.Must(window.Monitors())[0]
	if monitor.Mode.Width != xtest.ScreenWidth || monitor.Mode.Height != xtest.ScreenHeight || !slices.Contains(monitor.Modes, monitor.Mode) {
		t.Errorf("the monitor is %+v", monitor)
	}
	if d.SetFullscreenOn(window.Monitor{Name: "gone"}, window.VideoMode{}) == nil || d.SetFullscreenOn(monitor, window.VideoMode{Width: 3, Height: 2}) == nil || d.Fullscreen() {
		t.Error("a monitor or a mode that does not exist was taken")
	}
	rendertest.Check(t, d.SetFullscreenOn(monitor, window.VideoMode{}))
	d.untilSize(xtest.ScreenWidth, xtest.ScreenHeight)
	rendertest.Check(t, d.SetSize(90, 110))
	d.SetFullscreen(false)
	d.untilSize(90, 110)
}

func TestAMinimisedWindowHasNoSizeAndPollDoesNotSpin(t *testing.T) {
	d := open(t, "minimise")
	d.user.SetMinimised(true)
	d.untilSize(0, 0)
	start := time.Now()
	for range 10 {
		d.Poll()
	}
	if elapsed := time.Since(start); elapsed < 50*time.Millisecond || !d.Minimised() { // a busy machine only makes it longer
		t.Errorf("ten polls took %v", elapsed)
	}
	d.user.SetMinimised(false)
	d.untilSize(120, 90)
}

func TestARequestToCloseLastsUntilItIsTakenBack(t *testing.T) {
	d := open(t, "close")
	d.user.RequestClose()
	d.user.Await("the request", func() bool { return !d.Poll() })
	if d.Poll() {
		t.Error("the request was forgotten")
	}
	if d.SetShouldClose(false); !d.Poll() {
		t.Error("the request was not taken back")
	}
}

func TestEventsWaitForTheirOwnWindowsPoll(t *testing.T) {
	other, d := open(t, "other"), open(t, "own")
	d.user.Key("x")
	other.user.Resize(60, 60)
	other.untilSize(60, 60)
	if d.Poll(); !d.Pressed(window.KeyX) || other.Pressed(window.KeyX) {
		t.Error("the key did not reach its own window alone")
	}
}

func TestAClosedWindowDoesNothingEvenUnderItsRenderer(t *testing.T) {
	d := open(t, "closed")
	r, frame := rendertest.Open(t, render3d.Config{Surface: d.Window}), rendertest.Flat()
	rendertest.Check(t, r.Render(&frame))
	d.Close()
	d.Close()
	d.SetTitle("late")
	d.SetFullscreen(true)
	d.CaptureCursor(true)
	if d.Poll() || d.GLFW() != nil || d.Fullscreen() || d.CursorCaptured() || d.Focused() {
		t.Error("the window still acts")
	}
	if _, err := r.Capture(&frame); !errors.Is(err, render3d.ErrNoPicture) {
		t.Errorf("Capture gave %v", err)
	}
	if _, err := render3d.New(render3d.Config{Surface: d.Window}); err == nil {
		t.Error("a renderer was opened on it")
	}
}

func TestAnotherGoroutineRendersWhileTheWindowIsResized(t *testing.T) {
	d := open(t, "threads")
	colour := mgl32.Vec3{0.7, 0.3, 0.05}
	var stop atomic.Bool
	done := make(chan struct{})
	go func() {
		defer close(done)
		t.Run("renderer", func(t *testing.T) {
			r, frame := rendertest.Open(t, render3d.Config{Surface: d.Window}), rendertest.Flat()
			for frame.Background = colour; !stop.Load(); {
				rendertest.Check(t, r.Render(&frame))
			}
		})
	}()
	defer func() {
		stop.Store(true)
		<-done
	}()
	for _, size := range []image.Point{{120, 90}, {150, 100}, {200, 140}} {
		for i := range 20 { // as when its corner is dragged
			d.user.Resize(size.X-19+i, size.Y)
			d.Poll()
			time.Sleep(time.Millisecond)
		}
		d.untilSize(size.X, size.Y)
		d.user.AwaitPicture("the whole window to be drawn", func(p *image.RGBA) bool {
			return t.Failed() || p.Rect.Size() == size && rendertest.Distance(p.RGBAAt(size.X-1, size.Y-1), rendertest.Encode(colour)) <= 1
		})
	}
}

func TestAPolledAndPresentedFrameAllocatesNothing(t *testing.T) {
	d := open(t, "garbage")
	r, frame := rendertest.OpenPlain(t, render3d.Config{Surface: d.Window}), rendertest.Flat()
	quad := rendertest.Place(r.Root(), rendertest.Shape(r.Root(), model.Quad(1, 1), model.MaterialConfig{Unlit: true}), 0, 0, 0)
	play := func() {
		d.Poll()
		quad.SetTransform(mgl32.Translate3D(d.Cursor().X()/100, 0, 0))
		rendertest.Check(t, r.Render(&frame))
	}
	leaktest.Check(t, r, 40, play)
	alloctest.None(t, 1, 64, play)
}

func TestPollAllocatesNothingForInput(t *testing.T) {
	d := open(t, "busy")
	act := func(x int) (receive func()) {
		d.user.Key("a", "b")
		d.user.Wheel(2)
		d.user.Click(xtest.Left)
		d.user.Resize(100+x, 90)
		d.user.Point(image.Pt(x, 20))
		return func() {
			for start := time.Now(); d.Cursor().X() != float32(x); d.Poll() {
				if time.Since(start) > time.Minute {
					t.Fatal("the input never arrived")
				}
			}
		}
	}
	act(21)()
	alloctest.None(t, 0, 1, act(22))
}
