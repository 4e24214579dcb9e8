package hardening

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func TestAFailureOnTheRenderThreadIsReportedOnce(t *testing.T) {
	f := rendertest.Flat()
	for name, next := range map[string]func(*render3d.Renderer) error{
		"Render":  func(r *render3d.Renderer) error { return r.Render(&f) },
		"Capture": func(r *render3d.Renderer) error { return errOf(r.Capture(&f)) },
		"Finish":  (*render3d.Renderer).Finish,
		"Settle":  (*render3d.Renderer).Settle,
		"Close":   (*render3d.Renderer).Close,
	} {
		t.Run(name, func(t *testing.T) {
			s := simulated(t, simulate.Discrete)
			r := rendertest.Open(t, small())
			check(t, r.Settle())
			s.Inject(simulate.Fault{Call: 1, Result: vk.ErrorOutOfHostMemory, Only: []vk.Command{vk.CommandQueueSubmit2}})
			check(t, r.Render(&f))
			if name != "Close" {
				// A call that only polls may learn of the failure first.
				must(tex.New(r.Root(), plain(1, red), tex.Config{})).Release()
			}
			if err := next(r); !errors.Is(err, vkmem.ErrOutOfMemory) {
				t.Errorf("got %v", err)
			}
			check(t, next(r))
		})
	}
}

func TestWithoutTheRenderThreadRenderReportsItsOwnFrame(t *testing.T) {
	s, config, f := simulated(t, simulate.Discrete), small(), rendertest.Flat()
	config.NoRenderThread = true
	r := rendertest.Open(t, config)
	rendertest.Place(r.Root(), rendertest.Card(r.Root(), 2, green), 0, 0, 0)
	check(t, r.Settle())
	s.Inject(simulate.Fault{Call: 1, Result: vk.ErrorOutOfHostMemory, Only: []vk.Command{vk.CommandQueueSubmit2}})
	if err := r.Render(&f); !errors.Is(err, vkmem.ErrOutOfMemory) {
		t.Errorf("got %v", err)
	}
	rendertest.Capture(t, r, &f).Want(8, 8, green)
}

func TestEveryGoroutineEndsAtClose(t *testing.T) {
	before, f := runtime.NumGoroutine(), rendertest.Flat()
	r := must(render3d.New(small()))
	check(t, errors.Join(r.Render(&f), r.Close()))
	for start := time.Now(); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Since(start) > 5*time.Second {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}
