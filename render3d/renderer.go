package render3d

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// The causes that a renderer's errors can be tested for, besides those in package vkmem.
var (
	// ErrNoDriver means that there is no Vulkan driver, or no device that fits. It says what to install.
	ErrNoDriver = vk.ErrNoDriver
	// ErrDeviceLost means that the device has stopped. Close the renderer, and open another.
	ErrDeviceLost = gpu.ErrDeviceLost
	// ErrSurfaceLost means that the window can no longer be presented to, and every later Render
	// returns it. Close the renderer, and open another.
	ErrSurfaceLost = gpu.ErrSurfaceLost
	// ErrValidation carries the errors of the validation layer, whenever that is loaded. Render, Settle
	// and Close return it.
	ErrValidation = gpu.ErrValidation
	// ErrLeftOver is returned by Close when Vulkan objects remain, which is a
	// fault in Plateau. The renderer is closed all the same.
	ErrLeftOver = gpu.ErrLeftOver
	// ErrNoPicture means that Capture had nothing to read, as the window is minimised.
	ErrNoPicture = errors.New("the window has no picture")
)

// While there is nothing to present to, vsync does not pace the game's loop, so
// Render pauses for this long.
const minimisedPause = 4 * time.Millisecond

// A Renderer draws frames on one device. After Close, its methods return vkmem.ErrClosed or do nothing.
type Renderer struct {
	stage       *stage.Stage
	passes      *render.Renderer // nil once closed
	surface     Surface
	root        vkmem.Scope
	info        Info
	frame       frame.Frame // kept for its storage
	hit         Hit         // Filling a handle would move a local variable to the heap.
	surfaceLost error       // once set, every frame fails with it

	onTextureError func(error)
}

// New opens a renderer. On failure nothing is left behind.
func New(config Config) (*Renderer, error) {
	staged, err := config.stage()
	if err != nil {
		return nil, wrap(err)
	}
	s, err := stage.Open(staged)
	if err != nil {
		return nil, wrap(err)
	}
	r := &Renderer{stage: s, surface: config.Surface, info: describe(&s.Device.Caps), frame: frame.New(), onTextureError: config.OnTextureError}
	seal.Fill(&r.root, s.Ledger.Root())
	s.Scene.SetLampAtlasSide(config.LampAtlasSide)
	s.Enter()
	r.passes, err = render.New(&s.Scene, render.Settings{VSync: !config.NoVSync}, config.Surface != nil)
	s.Leave()
	if config.BackgroundPipelines {
		r.passes.Settings.Pipelines = pipeline.Background
	}
	s.Trimming = func() {
		r.passes.Trim()
		r.frame = frame.New()
	}
	r.SetSamples(cmp.Or(config.Samples, 4))
	r.SetRenderScale(cmp.Or(config.RenderScale, 1))
	if err == nil && config.Surface == nil {
		err = r.resize(cmp.Or(config.Width, 1280), cmp.Or(config.Height, 720))
	}
	if err == nil {
		err = s.Device.Err()
	}
	if err != nil {
		_ = r.Close() // the first failure is the one to report
		return nil, wrap(err)
	}
	return r, nil
}

func wrap(err error) error {
	if err != nil {
		return fmt.Errorf("render3d: %w", err)
	}
	return nil
}

// Close waits for the device and frees everything, even after the device was lost. If anything was
// never released, its error matches vkmem.ErrLeaked and lists it. A second Close does nothing.
//
// Memory that the driver, the loader or a layer keeps is not the game's leak, and is no error. A
// snapshot taken after Close shows it as callback bytes.
func (r *Renderer) Close() error {
	if r.passes == nil {
		return nil
	}
	err := r.stage.Close(r.passes.Close)
	r.passes, r.surface, r.frame, r.onTextureError = nil, nil, frame.Frame{}, nil
	return wrap(err)
}

// Root is the scope above all others. What is made in it lasts until it is released itself.
func (r *Renderer) Root() vkmem.Scope { return r.root }

// NewScope makes a scope beneath the root. It owns, and accounts for, all that is made through it.
func (r *Renderer) NewScope(name string) vkmem.Scope { return r.root.NewScope(name) }

// Render draws a frame and presents it. It waits only while two earlier frames are in flight, or the
// driver has yet to take the last, and keeps no reference to f. While the window is minimised it draws nothing, keeps uploads and
// releases moving, and pauses for a few milliseconds.
//
// The frame is recorded, submitted and presented on another thread, unless [Config.NoRenderThread]
// is set. What fails there is returned by the next Render, Capture, Finish, Settle or Close.
//
// After an error that matches vkmem.ErrOutOfMemory, a game can release something and carry on.
func (r *Renderer) Render(f *Frame) error {
	return r.withFrame(f, func() error {
		drawn, err := r.passes.Draw(&r.frame)
		if !drawn && err == nil {
			time.Sleep(minimisedPause)
		}
		return err
	})
}

// Capture is like Render, but also waits for the frame and for every pipeline,
// and returns its picture in sRGB.
func (r *Renderer) Capture(f *Frame) (picture *image.RGBA, err error) {
	// A window that has just changed loses one frame to its new swapchain.
	for try := 0; try < 3 && picture == nil && err == nil; try++ {
		err = r.withFrame(f, func() (err error) {
			picture, err = r.passes.Capture(&r.frame)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	if picture == nil {
		return nil, wrap(ErrNoPicture)
	}
	return picture, nil
}

// Prepare builds the pipelines that frames like f need, so that no first draw stalls. It covers the
// actors, layers and terrain that exist, with the materials that they have now. It also covers the
// given models, in their own materials and in each that belongs to no model, as one kept for
// SetMaterial does. What counts in f is its views, its tone map, and whether it has shadows, fog,
// lights, environments, billboards, lines and an overlay.
//
// It looks at every material, model and cell, so call it once with all the models, while loading and
// after the level's materials and layers exist.
//
// It builds on every core.
func (r *Renderer) Prepare(f *Frame, models ...model.Model) error {
	if err := r.PrepareInBackground(f, models...); err != nil {
		return err
	}
	return r.call(r.stage.Resources.Pipelines.Wait)
}

// PendingPipelines counts those that are still being built in the background.
func (r *Renderer) PendingPipelines() int {
	if r.passes == nil {
		return 0
	}
	return r.stage.Resources.Pipelines.Pending()
}

// PrepareInBackground is like Prepare, but returns at once, and leaves a core to the game. A loading
// screen can draw until [Renderer.PendingPipelines] is 0. A build that fails is reported by the next
// Render, Capture, Prepare or Settle.
func (r *Renderer) PrepareInBackground(f *Frame, models ...model.Model) error {
	return r.withFrame(f, func() error {
		slots := make([]uint32, len(models))
		for i, m := range models {
			var err error
			if slots[i], err = r.stage.Resources.Models.Resolve(seal.Open(m)); err != nil {
				return err
			}
		}
		return r.passes.BuildPipelines(&r.frame, slots)
	})
}

// withFrame waits for a frame's turn, translates f into r.frame, and calls use.
func (r *Renderer) withFrame(f *Frame, use func() error) error {
	defer r.reportTextureErrors()
	// A read-back's or a history's new memory can pass a budget, whose callback must wait until the frame is over.
	r.stage.Ledger.BeginCall()
	defer r.stage.Ledger.EndCall()
	return r.call(func() error {
		if f == nil {
			return errors.New("the frame is nil")
		}
		if r.surfaceLost != nil {
			return r.surfaceLost
		}
		if err := r.stage.BeforeFrame(); err != nil {
			return err
		}
		err := r.stage.Try(func() error {
			size, err := r.passes.Begin()
			if err == nil {
				err = r.translate(f, size)
			}
			if err == nil {
				err = use()
			}
			return err
		})
		if err == nil {
			err = r.stage.Device.Err()
		}
		return err
	})
}

// call runs a public call that touches the device.
func (r *Renderer) call(work func() error) error {
	if r.passes == nil {
		return wrap(vkmem.ErrClosed)
	}
	d := r.stage.Device
	defer d.Clock.Begin().End()
	d.VK.EnterPool()
	defer d.VK.LeavePool()
	err := work()
	if err != nil {
		d.Queue.Join() // The same cause may be failing the render thread, and must not fail the next call too.
	}
	if late := d.Queue.Failure(); late != nil && !errors.Is(err, late) {
		err = errors.Join(late, err)
	}
	if r.surfaceLost == nil && errors.Is(err, ErrSurfaceLost) {
		r.surfaceLost = err
	}
	return wrap(err)
}

// WorkTime returns the processor time that the renderer has used since WorkTime was first called: in
// Render, Capture, Prepare, Finish and Settle, and on its own threads. Calls into the driver count.
// Waits, the driver's threads and a layer's Fill do not. After Finish, a frame's work is all counted.
// It reports false on Windows, which has no clock fine enough. It is safe from any goroutine.
func (r *Renderer) WorkTime() (time.Duration, bool) { return r.stage.Device.Clock.Read() }

// Finish waits until every frame rendered so far is done on the device.
func (r *Renderer) Finish() error { return r.call(r.stage.Device.Queue.Drain) }

// Settle sends every pending upload, waits for pipelines and the device, and frees all that was released, so that
// pictures and meters repeat. It is for tests and loading screens: it takes a millisecond or more.
//
// Streamed textures get exactly the mips that the last frame needed, as far as their budget allows, and give up the rest.
func (r *Renderer) Settle() error {
	defer r.reportTextureErrors()
	return r.call(r.stage.Settle)
}

// PipelineCache returns the driver's compiled pipelines, to be saved for [Config.PipelineCache].
// A released shader leaves nothing behind, so call it while the game's shaders are alive. What
// Config.PipelineCache held is carried over.
func (r *Renderer) PipelineCache() (data []byte, err error) {
	err = r.call(func() (err error) {
		data, err = r.stage.Resources.Pipelines.SavedCache()
		return err
	})
	return data, err
}

// ShiftOrigin moves the world's origin to the point by. Every actor, layer and
// terrain moves by the opposite vector, and no cell is refilled. The game
// subtracts the vector from its own positions, the camera's too. Shift whenever
// the player is a kilometre or so out. Whole numbers lose no precision. It
// takes time in proportion to the capacity of the pool of actors.
func (r *Renderer) ShiftOrigin(by mgl32.Vec3) {
	if r.passes != nil && affine.Finite(by) {
		r.stage.Scene.ShiftOrigin(by)
	}
}
