package gpu_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/internal/xtest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// churn spawns and releases a model of its own in each of some frames.
func (p *presenting) churn(frames int) {
	for range frames {
		scope := p.r.NewScope("passing")
		rendertest.Place(scope, rendertest.Shape(scope, model.Box(1, 1, 1), model.MaterialConfig{Unlit: true}), 0, 0, 0)
		p.render()
		scope.Release()
	}
}

// wantReleasesToComplete uses frames alone, as a game does that never settles.
func (p *presenting) wantReleasesToComplete() {
	p.t.Helper()
	var s vkmem.Snapshot
	xtest.Await(p.t, "the releases to complete", func() bool {
		p.render()
		p.r.Root().ReadSnapshot(&s)
		return s.Device.Holders.Retiring == 0 && s.Device.StagingInUseBytes == 0
	})
}

func TestManySizesStayFlatAndAWithheldViewIsNamed(t *testing.T) {
	p := present(t, rendertest.OpenPlain)
	visited, sizes := 0, math.MaxInt
	round := func() error {
		size := visited % sizes
		visited++
		p.surface.Resize(65+size%97, 20+size/97)
		err := p.r.Render(&p.frame)
		p.surface.Resize(64, 48)
		return errors.Join(err, p.renderAndFinish())
	}
	rounds := rendertest.Count(1000)/3 + 1
	for _, finding := range rendertest.Must(leaktest.Run(p.r, rounds, round)).Findings {
		if finding.Meter != leaktest.CHeap {
			t.Error(finding)
			continue
		}
		// Lavapipe 26.2 keeps C heap for each size of image that ever had a view. The renderer takes
		// none by size, so what it leaked would grow at the old sizes too.
		t.Logf("at sizes that the driver has not seen: %v", finding)
		sizes = visited
		leaktest.Check(t, p.r, rounds, func() { rendertest.Check(t, round()) })
	}
	p.wantPicture()

	// The first view made at each new size gets a twin that is not destroyed with it.
	withheld := make([]vk.ImageView, 0, 100*rounds)
	t.Cleanup(func() {
		for _, view := range withheld {
			p.api.DestroyImageView(view)
		}
	})
	twin := func(driver vk.Call, cmd vk.Command, args []uintptr) uintptr {
		if cmd == vk.CommandCreateImageView {
			p.tamper = nil
			withheld = append(withheld, rendertest.Must(p.api.CreateImageView(vk.Arg[vk.ImageViewCreateInfo](args[1]))))
		}
		return driver(cmd, args)
	}
	result := rendertest.Must(leaktest.Run(p.r, rounds, func() error {
		p.tamper = twin
		return round()
	}, leaktest.WarmUp(1), leaktest.ExtraWindows(0)))
	if !slices.ContainsFunc(result.Findings, func(f leaktest.Finding) bool {
		return f.Meter == leaktest.Objects && f.What == "VkImageView" && f.PerRound == 1
	}) {
		t.Errorf("the view is not named among %v", result.Findings)
	}
}

func TestVSyncToggleGivesAFullPictureEveryTime(t *testing.T) {
	p := present(t, rendertest.Open)
	before := p.settled()
	var mode vk.PresentModeKHR
	p.tamper = func(driver vk.Call, cmd vk.Command, args []uintptr) uintptr {
		if cmd == vk.CommandCreateSwapchainKHR {
			mode = vk.Arg[vk.SwapchainCreateInfoKHR](args[1]).PresentMode
		}
		return driver(cmd, args)
	}
	for toggle := range max(rendertest.Count(100), 2) {
		on := toggle%2 == 1
		p.r.SetVSync(on)
		p.wantPicture()
		p.wantOnScreen()
		if on != (mode == vk.PresentModeFifoKHR) {
			t.Fatalf("with vsync %t the present mode is %d", on, mode)
		}
	}
	p.wantMeters(before)
}

func TestMinimisedWindowNeitherBlocksNorSpinsAndReleasesComplete(t *testing.T) {
	p := present(t, rendertest.Open)
	p.churn(2)
	p.render()
	before := p.settled()
	frames := rendertest.Count(5000)/6 + 1 // in each of three windows, at each of two sizes
	for _, size := range []image.Point{{0, 0}, {120, 0}} {
		p.surface.Reported = size
		calls := p.calls
		leaktest.Check(t, p.r, frames, func() { p.churn(1) }, leaktest.WarmUp(5))
		p.churn(3)
		p.wantReleasesToComplete()

		start := time.Now()
		for range 10 {
			p.render()
		}
		if elapsed := time.Since(start); elapsed < 10*time.Millisecond { // a busy machine only makes it longer
			t.Errorf("at %v, ten frames took %v", size, elapsed)
		}
		if _, err := p.r.Capture(&p.frame); !errors.Is(err, render3d.ErrNoPicture) {
			t.Errorf("at %v, Capture gave %v", size, err)
		}
		for _, cmd := range []vk.Command{vk.CommandCreateSwapchainKHR, vk.CommandAcquireNextImageKHR, vk.CommandQueuePresentKHR} {
			if p.calls[cmd] != calls[cmd] {
				t.Errorf("at %v, %v was called", size, cmd)
			}
		}
	}
	p.surface.Resize(64, 48)
	p.wantPicture()
	p.wantOnScreen()
	p.wantMeters(before)
}

func TestLongPresentEndsAsItBegan(t *testing.T) {
	rendertest.OneRasterizer(t)
	p := present(t, rendertest.OpenPlain)
	p.square.Release()
	p.r.SetVSync(false)
	// The driver's calls stand in for the frame's time, which a busy machine would blur. Waits and
	// polls come and go with the device's pace, so the frames that are counted start on an idle one.
	const sample = 64
	work := func() (calls [vk.CommandCount]int, each time.Duration) {
		rendertest.Check(t, p.r.Finish())
		p.calls = calls
		start := time.Now()
		for range sample {
			p.render()
			rendertest.Check(t, p.r.Finish())
		}
		return p.calls, time.Since(start) / sample
	}
	for range rendertest.Count(1000) {
		p.render()
	}
	early, earlyTime := work()
	before := p.settled()
	leaktest.Check(t, p.r, rendertest.Count(100_000)/3, p.render, leaktest.WarmUp(20))
	late, lateTime := work()
	p.wantMeters(before)
	for cmd := range late {
		if late[cmd] != early[cmd] {
			t.Errorf("%d frames call %v %d times, and at first %d", sample, vk.Command(cmd), late[cmd], early[cmd])
		}
	}
	if late[vk.CommandQueuePresentKHR] != sample {
		t.Errorf("%d of %d frames were presented", late[vk.CommandQueuePresentKHR], sample)
	}
	t.Logf("a frame took %v at first and %v at last", earlyTime, lateTime)
}
