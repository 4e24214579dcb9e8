// Package render turns a scene and a frame into one submission. passes.go lists what a frame is made of.
//
// A frame is planned and then recorded. Planning does all that can fail: it culls, builds pipelines
// and allocates. Recording cannot fail, so a command buffer never holds half a frame.
package render

import (
	"errors"
	"image"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/demand"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
)

const framesInFlight = 2

// Settings may change between frames.
type Settings struct {
	Size      image.Point // of the output, without a window
	Samples   int
	Scale     float32 // of the views on the output
	VSync     bool
	Pipelines pipeline.Mode
}

// Stats describe the last frame.
type Stats struct {
	frame.Counts
	Samples int
	Times   gpu.PassTimes // of the last timed frame to finish
}

// A Renderer draws frames of one scene.
type Renderer struct {
	Settings Settings
	Stats    Stats

	device  *gpu.Device
	context frame.Context
	passes  *passes // It is nil before the first frame, and after a Trim.
	output  output
	sizes   imageSizes
	frames  uint64
	slots   [framesInFlight]frameSlot

	readbacks readbackPass
	demand    demand.Meter
}

// A frameSlot is what one frame in flight has to itself.
type frameSlot struct {
	submission uint64
	data       frame.Data
	timer      gpu.Timer
}

// New makes a renderer. It must be closed even if there is an error.
func New(s *scene.Scene, settings Settings, windowed bool) (_ *Renderer, err error) {
	r := &Renderer{Settings: settings, device: s.Resources.Device}
	c := &r.context
	c.Device, c.Pipelines, c.Resources, c.Scene = r.device, s.Resources.Pipelines, s.Resources, s
	if windowed {
		r.output.swapchain, err = r.device.NewSwapchain()
	}
	return r, err
}

// Close frees what the renderer made. The device must be idle.
func (r *Renderer) Close() {
	r.Trim()
	r.output.close(r.device)
	for i := range r.slots {
		r.slots[i].timer.Close(r.device)
	}
}

// Trim drops all that the next frame can make again.
func (r *Renderer) Trim() {
	r.context.Trim()
	r.device.Retire(&r.context.Rows)
	for i := range r.slots {
		r.slots[i].data.Trim(r.device)
	}
	r.passes, r.context.Lists, r.sizes = nil, nil, imageSizes{}
	r.demand = demand.Meter{}
}

func (r *Renderer) slot() *frameSlot { return &r.slots[r.frames%framesInFlight] }

// Begin waits until the driver has the last frame and fewer than two are in flight, frees what has
// retired, and returns the size of the output. The size is zero while a window is minimised.
func (r *Renderer) Begin() (image.Point, error) {
	if err := r.device.Queue.CatchUp(); err != nil {
		return image.Point{}, err
	}
	if err := r.device.Queue.Wait(r.slot().submission); err != nil {
		return image.Point{}, err
	}
	if err := r.device.Queue.Collect(); err != nil {
		return image.Point{}, err
	}
	if err := r.context.Pipelines.Collect(); err != nil {
		return image.Point{}, err
	}
	if err := r.slot().timer.Read(r.device, &r.Stats.Times); err != nil {
		return image.Point{}, err
	}
	err := r.output.fit(r.device, &r.Settings)
	r.sizes.follow(&r.context, r.output.size(), r.Settings)
	return r.output.size(), err
}

// enter readies the context for a frame, and leave lets go of all that belonged to it, so that nothing released stays reachable.
func (r *Renderer) enter(f *frame.Frame, mode pipeline.Mode) {
	c := &r.context
	c.Pipelines.Begin(mode)
	if r.passes == nil {
		r.passes, c.Lists = newPasses(), drawlist.New(c.Scene, c.Pipelines)
	}
	c.Frame, c.Number, c.Counts, c.Data = f, c.Number+1, frame.Counts{}, &r.slot().data
	c.Data.Begin(r.device)
	c.Output, c.RowsUse = c.Graph.Import(&r.output.image), c.Graph.Buffer(false)
}

func (r *Renderer) leave() {
	c := &r.context
	c.End()
	c.Pipelines.End()
	c.Data.End()
	c.Lists.Reset()
	c.Frame, c.Preparing = nil, nil
}

// Draw draws a frame, after Begin. It reports false if the window had no image to draw into.
func (r *Renderer) Draw(f *frame.Frame) (drawn bool, err error) {
	if drawn, err = r.draw(f); err != nil && !drawn {
		// What was flushed must still be submitted, or failing frames would pile
		// up in one command buffer.
		// The first failure is the one to report, unless this one loses the device.
		if late := r.device.Queue.Submit(); errors.Is(late, gpu.ErrDeviceLost) && !errors.Is(err, gpu.ErrDeviceLost) {
			err = errors.Join(err, late)
		}
	}
	return drawn, err
}

// Flush brings the scene up to date, and tells streamed textures what a frame needs of them. It follows Begin.
func (r *Renderer) Flush(f *frame.Frame) error {
	c := &r.context
	err := c.Scene.Flush()
	if err == nil && c.Resources.Streaming() && len(f.Views) > 0 {
		r.demand.Measure(c.Scene, f)
	}
	return err
}

func (r *Renderer) draw(f *frame.Frame) (drawn bool, err error) {
	c, queue, slot := &r.context, &r.device.Queue, r.slot()
	if err := r.Flush(f); err != nil {
		return false, err
	}
	if r.output.size() == (image.Point{}) {
		return false, queue.SubmitFrame()
	}
	r.enter(f, r.Settings.Pipelines)
	defer r.leave()
	if err := r.prepare(); err != nil {
		return false, err
	}
	e, err := queue.BeginFrame()
	if err != nil {
		return false, err
	}
	if acquired, err := r.output.acquire(c); !acquired {
		return false, err
	}
	if r.timed() {
		e.StartTimer(&slot.timer)
	}
	c.Graph.Record(e)
	c.AdvanceHistories()
	r.Stats.Counts, r.Stats.Samples = c.Counts, r.Settings.Samples
	slot.submission = queue.Next()
	r.frames++
	return true, queue.SubmitFrame()
}

func (r *Renderer) timed() bool { return r.context.Frame.Timed && r.device.Caps.Timestamps }

// prepare plans the frame, and makes everything that recording it will need.
func (r *Renderer) prepare() error {
	c := &r.context
	if err := r.plan(); err != nil {
		return err
	}
	if err := r.readbacks.plan(c, &r.output); err != nil {
		return err
	}
	r.output.plan(c)
	c.Graph.Timed = r.timed()
	if err := c.Prepare(); err != nil {
		r.sizes.drop(c) // A size that cannot be had would otherwise fail the smaller views of later frames too.
		return err
	}
	// All timers are opened together, so that the count of objects does not depend on how many frames were timed.
	for i := 0; r.timed() && i < len(r.slots); i++ {
		if err := r.slots[i].timer.Open(r.device); err != nil {
			return err
		}
	}
	return c.Data.Flush()
}

// BuildPipelines starts to build the pipelines that a frame would need to draw the scene and the given models. It follows Begin.
func (r *Renderer) BuildPipelines(f *frame.Frame, models []uint32) error {
	r.enter(f, pipeline.Preparing)
	defer r.leave()
	r.context.Preparing = drawlist.Combinations(r.context.Scene, models)
	if err := r.plan(); err != nil {
		return err
	}
	return r.context.BuildScreens()
}
