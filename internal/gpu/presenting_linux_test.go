package gpu_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/internal/xtest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// The two colours differ in red and blue, so that swapped channels show.
var quadColour, backColour = mgl32.Vec3{0.8, 0.2, 0}, mgl32.Vec3{0, 0.1, 0.5}

// presenting is a renderer on an engine's own window. It shows a square in the upper half.
type presenting struct {
	t       *testing.T
	surface *xtest.Surface
	r       *render3d.Renderer
	api     *vk.API
	frame   render3d.Frame
	quad    model.Model
	square  actor.Actor
	// tamper, if set, takes every call to the driver.
	tamper func(driver vk.Call, cmd vk.Command, args []uintptr) uintptr
	calls  [vk.CommandCount]int
}

func present(t *testing.T, open func(testing.TB, render3d.Config) *render3d.Renderer) *presenting {
	p := &presenting{t: t, surface: xtest.Start(t).NewSurface(t, 64, 48), frame: rendertest.Flat()}
	defer vk.InterceptAll(func(api *vk.API) {
		p.api = api
		api.Intercept(func(driver vk.Call) vk.Call {
			return func(cmd vk.Command, args []uintptr) uintptr {
				if p.calls[cmd]++; p.tamper != nil {
					return p.tamper(driver, cmd, args)
				}
				return driver(cmd, args)
			}
		})
	})()
	p.r = open(t, render3d.Config{Surface: p.surface, StagingBytes: 1 << 20})
	p.frame.Background = backColour
	p.quad = rendertest.Shape(p.r.Root(), model.Quad(1, 1), model.MaterialConfig{BaseColor: quadColour.Vec4(1), Unlit: true})
	p.square = rendertest.Place(p.r.Root(), p.quad, 0, 0.5, 0)
	p.render() // each frame in flight gets its buffer
	p.render()
	return p
}

// run runs a subtest that starts from a working swapchain, and must end with one.
func (p *presenting) run(name string, test func(t *testing.T)) {
	parent := p.t
	defer func() { p.t = parent }()
	parent.Run(name, func(t *testing.T) {
		p.t = t
		defer func() { p.tamper = nil }()
		p.render()
		test(t)
		p.tamper = nil
		p.wantPicture()
	})
}

func (p *presenting) render() {
	p.t.Helper()
	rendertest.Check(p.t, p.r.Render(&p.frame))
	// The render thread must be idle before the test touches what the interceptor uses.
	rendertest.Must(stage.Of(seal.Open(p.r.Root()))).Device.Queue.Join()
}

// renderAndFinish returns the error of a frame, on whichever thread it failed.
func (p *presenting) renderAndFinish() error {
	if err := p.r.Render(&p.frame); err != nil {
		return err
	}
	return p.r.Finish()
}

// answer makes a command give a result, always or only the next time. The driver is called too if
// it would have acted before giving that result.
func (p *presenting) answer(command vk.Command, result vk.Result, always bool) {
	p.tamper = func(driver vk.Call, cmd vk.Command, args []uintptr) uintptr {
		if cmd != command {
			return driver(cmd, args)
		}
		if !always {
			p.tamper = nil
		}
		if result == vk.SuboptimalKHR || cmd == vk.CommandQueuePresentKHR {
			driver(cmd, args)
		}
		return result.Raw()
	}
}

// count returns how often a command is called during work.
func (p *presenting) count(cmd vk.Command, work func()) int {
	before := p.calls[cmd]
	work()
	return p.calls[cmd] - before
}

func (p *presenting) showsSquare(picture *image.RGBA) bool {
	size := picture.Rect.Size()
	is := func(x, y int, linear mgl32.Vec3) bool {
		return rendertest.Distance(picture.RGBAAt(x, y), rendertest.Encode(linear)) <= 3
	}
	return size == p.surface.Reported && is(size.X/2, size.Y/4, quadColour) && is(size.X/2, size.Y*3/4, backColour) &&
		is(0, 0, backColour) && is(size.X-1, size.Y-1, backColour)
}

func (p *presenting) wantPicture() {
	p.t.Helper()
	if picture := rendertest.Capture(p.t, p.r, &p.frame); !p.showsSquare(picture.RGBA) {
		p.t.Fatalf("the picture, of %v in a window of %v, is not the square", picture.Rect.Size(), p.surface.Reported)
	}
}

func (p *presenting) wantOnScreen() {
	p.t.Helper()
	p.surface.Clear()
	p.render()
	p.surface.In(p.t).AwaitPicture("the square on the screen", p.showsSquare)
}

func (p *presenting) settled() *vkmem.Snapshot {
	p.t.Helper()
	rendertest.Check(p.t, p.r.Settle())
	var s vkmem.Snapshot
	p.r.Root().ReadSnapshot(&s)
	return &s
}

// wantMeters leaves callback bytes to leaktest and to Close. Two readings cannot judge them, as they
// step up once whenever more submissions are in flight than ever before.
func (p *presenting) wantMeters(before *vkmem.Snapshot) {
	p.t.Helper()
	after := p.settled()
	if after.LiveObjects() != before.LiveObjects() ||
		after.Records.Total.Live != before.Records.Total.Live || after.Records.Total.Capacity != before.Records.Total.Capacity ||
		after.Device.UsedBytes != before.Device.UsedBytes || after.Device.ReservedBytes != before.Device.ReservedBytes {
		p.t.Fatalf("the meters moved:\n%s", vkmem.Compare(before, after))
	}
}
