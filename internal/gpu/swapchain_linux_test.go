package gpu_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/internal/xtest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func (p *presenting) rebuildsIn(frames int) int {
	p.t.Helper()
	return p.count(vk.CommandCreateSwapchainKHR, func() {
		for range frames {
			p.render()
		}
	})
}

// editSurface changes what the driver says about the window.
func (p *presenting) editSurface(edit func(*vk.SurfaceCapabilitiesKHR)) {
	p.tamper = func(driver vk.Call, cmd vk.Command, args []uintptr) uintptr {
		result := driver(cmd, args)
		if cmd == vk.CommandGetPhysicalDeviceSurfaceCapabilitiesKHR {
			edit(vk.Arg[vk.SurfaceCapabilitiesKHR](args[2]))
		}
		return result
	}
}

func TestASwapchainFollowsAnEnginesOwnWindow(t *testing.T) {
	p := present(t, rendertest.Open)
	p.run("it is shown", func(*testing.T) { p.wantOnScreen() })
	p.run("a resize costs one rebuild", func(t *testing.T) {
		p.surface.Resize(101, 37)
		if n := p.rebuildsIn(5); n != 1 {
			t.Errorf("%d rebuilds", n)
		}
		p.wantOnScreen()
	})
	p.run("a resize that the engine reports late costs one too", func(t *testing.T) {
		p.surface.Window.Resize(80, 60)
		n := p.rebuildsIn(5)
		p.surface.Reported = image.Pt(80, 60)
		if late := p.rebuildsIn(5); n != 1 || late != 0 {
			t.Errorf("%d rebuilds, and %d once it was reported", n, late)
		}
	})
	p.run("one pixel is enough", func(*testing.T) {
		p.surface.Resize(1, 1)
		p.render()
		p.surface.Resize(64, 48)
	})
	p.run("a surface with no size of its own takes the window's", func(*testing.T) {
		p.editSurface(func(c *vk.SurfaceCapabilitiesKHR) {
			c.CurrentExtent = vk.Extent2D{Width: math.MaxUint32, Height: math.MaxUint32}
			c.MinImageExtent, c.MaxImageExtent = vk.Extent2D{Width: 1, Height: 1}, vk.Extent2D{Width: 4096, Height: 4096}
		})
		p.surface.Resize(70, 50)
		p.wantPicture()
	})
	p.run("a surface of no size gets no swapchain whatever the window says", func(t *testing.T) {
		p.editSurface(func(c *vk.SurfaceCapabilitiesKHR) { c.CurrentExtent.Height = 0 })
		p.surface.Resize(64, 48)
		if n := p.rebuildsIn(3); n != 0 {
			t.Errorf("%d rebuilds", n)
		}
	})
	p.run("images that cannot be read are still shown", func(t *testing.T) {
		p.editSurface(func(c *vk.SurfaceCapabilitiesKHR) { c.SupportedUsageFlags = vk.ImageUsageColorAttachment })
		p.surface.Resize(66, 48)
		p.wantOnScreen()
		if _, err := p.r.Capture(&p.frame); err == nil || errors.Is(err, render3d.ErrValidation) {
			t.Errorf("Capture gave %v", err)
		}
		p.surface.Resize(64, 48)
	})
	p.run("settings change during play and handles stay valid", func(t *testing.T) {
		p.square.SetTransform(mgl32.Translate3D(0, 0.5, 0).Mul4(mgl32.HomogRotate3DZ(0.3)))
		edgePixels := func() int {
			p.wantPicture()
			picture := rendertest.Capture(t, p.r, &p.frame)
			return 64*48 - picture.Count(quadColour) - picture.Count(backColour)
		}
		for i, step := range []struct {
			samples int
			scale   float32
		}{{4, 1}, {1, 0.5}, {4, 2}, {1, 1}} {
			p.render() // so that each change meets a frame in flight
			p.r.SetSamples(step.samples)
			p.r.SetRenderScale(step.scale)
			p.r.SetVSync(i%2 == 1)
			if n, plain := edgePixels(), step.samples == 1 && step.scale == 1; (n == 0) != plain {
				t.Errorf("%+v: %d pixels are blended", step, n)
			}
			p.wantOnScreen()
		}
		if stale := p.settled().StaleUses; !p.quad.Valid() || !p.square.Valid() || stale != 0 {
			t.Errorf("a handle ended; %d stale uses", stale)
		}
	})
}

func TestASwapchainSurvivesWhatADriverMayAnswer(t *testing.T) {
	p := present(t, rendertest.Open)
	for _, cmd := range []vk.Command{vk.CommandAcquireNextImageKHR, vk.CommandQueuePresentKHR} {
		for name, result := range map[string]vk.Result{"out of date": vk.ErrorOutOfDateKHR, "suboptimal": vk.SuboptimalKHR} {
			p.run(fmt.Sprint(cmd, " ", name, " once"), func(t *testing.T) {
				before := p.settled()
				p.answer(cmd, result, false)
				if n := p.rebuildsIn(6); n != 1 {
					t.Errorf("%d rebuilds, want 1", n)
				}
				p.wantMeters(before)
			})
		}
		p.run(fmt.Sprint(cmd, " suboptimal for good"), func(t *testing.T) {
			p.answer(cmd, vk.SuboptimalKHR, true)
			shown := p.count(vk.CommandQueuePresentKHR, func() {
				if n := p.rebuildsIn(10); n != 1 {
					t.Errorf("%d rebuilds, want 1", n)
				}
			})
			if shown != 10 {
				t.Errorf("%d of 10 frames were presented", shown)
			}
		})
	}
	p.run("the window changes during a rebuild", func(t *testing.T) {
		p.answer(vk.CommandCreateSwapchainKHR, vk.ErrorOutOfDateKHR, false)
		p.surface.Resize(50, 40)
		if n := p.rebuildsIn(3); n != 2 {
			t.Errorf("%d tries, want 2", n)
		}
	})
	p.run("releases complete while images are withheld", func(t *testing.T) {
		before := p.settled()
		p.answer(vk.CommandAcquireNextImageKHR, vk.Timeout, true)
		const frames = 40
		p.rebuildsIn(frames)
		var unsettled vkmem.Snapshot
		if p.r.Root().ReadSnapshot(&unsettled); unsettled.LiveObjects()-before.LiveObjects() >= frames {
			t.Errorf("each skipped frame keeps objects:\n%s", vkmem.Compare(before, &unsettled))
		}
		p.churn(5)
		p.wantReleasesToComplete()
		if _, err := p.r.Capture(&p.frame); !errors.Is(err, render3d.ErrNoPicture) {
			t.Errorf("Capture gave %v", err)
		}
		p.tamper = nil
		p.render()
		if after := p.settled(); after.LiveObjects() != before.LiveObjects() {
			t.Errorf("objects were kept:\n%s", vkmem.Compare(before, after))
		}
	})
}

func TestEachCallOfARebuildingFrameMayFailAndTheNextFrameIsWhole(t *testing.T) {
	p := present(t, rendertest.Open)
	before := p.settled()
	failed := map[vk.Command]bool{}
	for nth := 1; ; nth++ {
		p.render()
		rendertest.Check(t, p.r.Finish())
		left, struck := nth, vk.Command(0)
		p.tamper = func(driver vk.Call, cmd vk.Command, args []uintptr) uintptr {
			// A command buffer that cannot be ended loses the device, with a window or without.
			// Vulkan gives vkFreeDescriptorSets a result, but no way to fail.
			if cmd.CanFail() && cmd != vk.CommandEndCommandBuffer && cmd != vk.CommandFreeDescriptorSets {
				if left--; left == 0 {
					struck = cmd
					return vk.ErrorOutOfHostMemory.Raw()
				}
			}
			return driver(cmd, args)
		}
		p.r.SetVSync(nth%2 == 0)
		err := p.renderAndFinish()
		if p.tamper = nil; left > 0 {
			rendertest.Check(t, err)
			break
		}
		if failed[struck] = true; !errors.Is(err, vkmem.ErrOutOfMemory) {
			t.Fatalf("call %d, %v: got %v", nth, struck, err)
		}
		p.wantPicture()
		p.wantMeters(before)
	}
	for _, cmd := range []vk.Command{
		vk.CommandGetPhysicalDeviceSurfaceCapabilitiesKHR, vk.CommandQueueWaitIdle, vk.CommandGetPhysicalDeviceSurfacePresentModesKHR,
		vk.CommandCreateSwapchainKHR, vk.CommandGetSwapchainImagesKHR, vk.CommandCreateImageView, vk.CommandCreateSemaphore,
		vk.CommandAcquireNextImageKHR, vk.CommandQueueSubmit2, vk.CommandQueuePresentKHR,
	} {
		if !failed[cmd] {
			t.Errorf("%v never failed", cmd)
		}
	}

	// The renderer is closed with half a swapchain, and must still leave nothing.
	p.answer(vk.CommandCreateSemaphore, vk.ErrorOutOfDeviceMemory, false)
	p.surface.Resize(40, 40)
	if err := p.r.Render(&p.frame); !errors.Is(err, vkmem.ErrOutOfMemory) {
		t.Errorf("got %v", err)
	}
}

func TestALostSurfaceIsAnErrorAndLeavesNothing(t *testing.T) {
	for _, cmd := range []vk.Command{
		vk.CommandGetPhysicalDeviceSurfaceCapabilitiesKHR, vk.CommandCreateSwapchainKHR, vk.CommandAcquireNextImageKHR, vk.CommandQueuePresentKHR,
	} {
		t.Run(cmd.String(), func(t *testing.T) {
			p := present(t, rendertest.Open)
			p.answer(cmd, vk.ErrorSurfaceLostKHR, true)
			p.surface.Resize(p.surface.Reported.X+1, 48)
			for _, when := range []string{"at first", "once the driver stops saying so", "while minimised"} {
				if err := p.renderAndFinish(); !errors.Is(err, render3d.ErrSurfaceLost) {
					t.Errorf("%s: got %v", when, err)
				}
				if p.tamper == nil {
					p.surface.Reported = image.Point{}
				}
				p.tamper = nil
			}
		})
	}
	p := present(t, rendertest.Open)
	p.surface.Destroy()
	var err error
	xtest.Await(t, "the driver to miss the window", func() bool {
		err = p.r.Render(&p.frame)
		return err != nil
	})
	if !errors.Is(err, render3d.ErrSurfaceLost) {
		t.Errorf("with the window destroyed: %v", err)
	}
}

type refusingSurface struct{ *xtest.Surface }

var errNoSurface = errors.New("the engine has no surface to give")

func (refusingSurface) CreateSurface(_, _ uintptr) (uint64, error) { return 0, errNoSurface }

func TestAnEnginesFailureToMakeASurfaceIsReported(t *testing.T) {
	if _, err := render3d.New(render3d.Config{Surface: refusingSurface{&xtest.Surface{}}}); !errors.Is(err, errNoSurface) {
		t.Errorf("got %v", err)
	}
}
