// Package pass turns a stage and a frame into one submission.
//
// A frame is planned and then recorded. Planning does all that can fail: it culls, builds pipelines
// and allocates. Recording cannot fail, so a command buffer never holds half a frame. [Renderer.Draw]
// is the whole of it, in order.
package pass

import (
	"image"
	"time"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/vk"
)

const framesInFlight = 2

// Settings may change between frames.
type Settings struct {
	Size    image.Point // of the output, without a window
	Samples int
	Scale   float32 // of the views on the output
	VSync   bool
}

// Stats describe the last frame.
type Stats struct {
	Samples, Draws, Instances, Triangles int
	Times                                [PassCount]time.Duration // of the last timed frame to finish
}

// A Renderer draws frames of one stage.
type Renderer struct {
	Settings Settings
	Stats    Stats

	stage  *stage.Stage
	device *gpu.Device
	frame  *Frame
	frames uint64
	slots  [framesInFlight]frameSlot

	output         output
	canvases       []canvas
	canvasSettings Settings // that the canvases were made for
	shadows        shadowMap
	gather         gatherer
	programs       programs

	// What planning makes, kept for its storage.
	views     []plannedView
	data      []byte // for the frame's buffer
	sets      []gpu.Set
	collector collector
	lights    lightGrid
	effects   effects
	overlay   plannedOverlay
	binder    binder
}

// A frameSlot is what one frame in flight has to itself.
type frameSlot struct {
	submission uint64
	buffer     gpu.Buffer
	timer      timer
}

type programs struct {
	sky, composite, resolve, billboard, line, overlay *stage.Program
	billboardLayout                                   vk.PipelineLayout
}

// New makes a renderer. It must be closed even if there is an error.
func New(s *stage.Stage, settings Settings, windowed bool) (*Renderer, error) {
	r := &Renderer{Settings: settings, stage: s, device: s.Device, programs: programs{
		sky:       stage.Builtin("screen.vert", "sky.frag"),
		composite: stage.Builtin("screen.vert", "composite.frag"),
		resolve:   stage.Builtin("screen.vert", "resolve.frag"),
		billboard: stage.Builtin("billboard.vert", "billboard.frag"),
		line:      stage.Builtin("line.vert", "line.frag"),
		overlay:   stage.Builtin("overlay.vert", "overlay.frag"),
	}}
	s.Trimming = r.trim
	var err error
	r.programs.billboardLayout, err = r.device.NewPipelineLayout(stage.DrawStages, stage.PushBytes, s.Shared.ViewSets, s.Shared.ImageSets)
	if err == nil {
		err = r.openGather()
	}
	if err == nil && windowed {
		r.output.swapchain, err = r.device.NewSwapchain()
	}
	return r, err
}

// Close frees what the renderer made. The device must be quiet.
func (r *Renderer) Close() {
	d, p := r.device, &r.programs
	r.trim()
	r.closeOutput()
	r.closeGather()
	for i := range r.slots {
		d.VK.DestroyQueryPool(r.slots[i].timer.pool)
	}
	for _, program := range []*stage.Program{p.sky, p.composite, p.resolve, p.billboard, p.line, p.overlay} {
		r.stage.FreeProgram(program)
	}
	d.VK.DestroyPipelineLayout(p.billboardLayout)
}

// trim drops all that the next frame can make again.
func (r *Renderer) trim() {
	r.dropCanvases()
	r.dropShadowMap()
	r.device.Retire(&r.gather.rows)
	for i := range r.slots {
		r.device.Retire(&r.slots[i].buffer)
	}
	r.views, r.data, r.collector, r.lights, r.effects = nil, nil, collector{}, lightGrid{}, effects{}
	r.canvases, r.sets, r.overlay = nil, nil, plannedOverlay{}
}

func (r *Renderer) slot() *frameSlot { return &r.slots[r.frames%framesInFlight] }

// Begin waits until fewer than two frames are in flight, frees what has retired, and returns the
// size of the output. The size is zero while a window is minimised.
func (r *Renderer) Begin() (image.Point, error) {
	if err := r.device.Wait(r.slot().submission); err != nil {
		return image.Point{}, err
	}
	if err := r.device.Collect(); err != nil {
		return image.Point{}, err
	}
	if err := r.readTimes(); err != nil {
		return image.Point{}, err
	}
	return r.fitOutput()
}

// Draw draws a frame, after Begin. If capture is not nil, the output is also copied into it. It
// reports false if the window had no image to draw into.
func (r *Renderer) Draw(f *Frame, capture *gpu.Buffer) (drawn bool, err error) {
	d := r.device
	r.frame = f
	defer func() {
		if r.forget(); err != nil && !drawn {
			// What was flushed must still go, or failing frames would pile up in one command buffer.
			_ = d.Submit() // the first failure is the one to report
		}
	}()
	if err := r.stage.Flush(); err != nil {
		return false, err
	}
	if r.output.size == (image.Point{}) {
		return false, d.SubmitFrame()
	}
	if err := r.plan(); err != nil {
		return false, err
	}
	if err := d.Begin(); err != nil {
		return false, err
	}
	output, err := r.acquire()
	if output == nil {
		return false, err
	}

	d.Barrier(gpu.AnyWork, gpu.AnyWork) // uploads land, and the last frame is done with the gathered rows
	r.startTimer()
	r.recordGather()
	r.clearUncovered(output)
	for i := range r.views {
		v := &r.views[i]
		r.recordShadows(v)
		r.recordScene(v, output)
		r.recordComposite(v, output)
	}
	r.recordOverlay(output)
	if capture != nil {
		d.CopyOut(capture, output)
	}

	r.slot().submission = d.Next()
	r.frames++
	return true, r.present()
}

// plan works out the whole frame and gets all that recording needs.
func (r *Renderer) plan() error {
	r.Stats = Stats{Samples: r.Settings.Samples, Times: r.Stats.Times}
	if r.data == nil {
		r.makeRoom()
	}
	r.data, r.views = r.data[:0], r.views[:0]
	r.collector.reset(r.stage)
	r.collector.windSpeed = r.frame.Wind.Len()
	r.effects.reset()
	if err := r.fitShadowMap(); err != nil {
		return err
	}
	for i := range r.frame.Views {
		r.views = append(r.views, plannedView{View: r.frame.Views[i]})
		if err := r.planView(&r.views[i]); err != nil {
			return err
		}
	}
	for _, step := range [...]func(*Renderer) error{
		(*Renderer).planOverlay, (*Renderer).fitCanvases, (*Renderer).writeBuffer,
		(*Renderer).planGather, (*Renderer).describeViews, (*Renderer).planTimer,
	} {
		if err := step(r); err != nil {
			return err
		}
	}
	return nil
}

// forget lets go of all that belonged to the frame, so that nothing released stays reachable.
func (r *Renderer) forget() {
	for i := range r.sets {
		r.device.RetireSet(&r.sets[i])
	}
	r.sets, r.frame, r.binder = r.sets[:0], nil, binder{}
	r.collector.forget()
}
