package render

import (
	"errors"
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/resource"
)

// readbackPass copies the output and targets to the host, once all else is drawn.
type readbackPass struct {
	context *frame.Context
	nodes   frame.List[readbackNode]
	capture resource.Readback // It exists only during a Capture.
}

type readbackNode struct {
	slot   int // among the store's read-backs, or captureSlot
	source graph.Resource
}

const captureSlot = -1

func (p *readbackPass) at(slot int) *resource.Readback {
	if slot == captureSlot {
		return &p.capture
	}
	return &p.context.Resources.Readbacks.Items[slot]
}

// plan adds a node for each request. One that cannot be met gets an error of its own, and the frame
// goes on, unless memory can be reclaimed for it first.
func (p *readbackPass) plan(c *frame.Context, o *output) error {
	p.context = c
	for slot := captureSlot; slot < len(c.Resources.Readbacks.Items); slot++ {
		if b := p.at(slot); b.Requested {
			if err := p.add(slot, o); gpu.IsShortage(err) && c.Device.KeepsHeadroom() {
				return err
			} else if err != nil {
				b.Answer(0, err)
			}
		}
	}
	return nil
}

func (p *readbackPass) add(slot int, o *output) error {
	c, b := p.context, p.at(slot)
	source := c.Output
	if b.Source != 0 {
		source = c.Graph.Import(&c.Resources.Textures.Items[b.Source.Slot()].Image)
		defer c.Graph.Leave(source, gpu.Sampled)
	} else if o.swapchain != nil && !o.swapchain.Readable() {
		return errors.New("this window's images cannot be read back")
	}
	if err := c.Resources.FitReadback(b, c.Graph.Shape(source)); err != nil {
		return err
	}
	buffer := c.Graph.Buffer(true)
	n := c.Graph.Add("read-back", p, p.nodes.Add(c, readbackNode{slot, source}))
	n.Use(source, gpu.CopySource)
	n.Use(buffer, gpu.CopyTarget)
	c.Graph.Leave(buffer, gpu.HostRead)
	return nil
}

// Prepare implements graph.Pass.
func (*readbackPass) Prepare(int) error { return nil }

// Record implements graph.Pass. A request therefore outlasts a frame that fails or is skipped.
func (p *readbackPass) Record(e *gpu.Encoder, tag int) {
	c, n := p.context, p.nodes.Items[tag]
	b := p.at(n.slot)
	e.CopyImageToBuffer(b.Destination(), c.Graph.Image(n.source))
	b.Answer(c.Device.Queue.Next(), nil)
}

// Capture is Draw that waits for the frame and returns its picture, or nil if none was drawn.
func (r *Renderer) Capture(f *frame.Frame) (*image.RGBA, error) {
	if err := r.context.Pipelines.Wait(); err != nil {
		return nil, err
	}
	defer func(mode pipeline.Mode) { r.Settings.Pipelines = mode }(r.Settings.Pipelines)
	r.Settings.Pipelines = pipeline.Blocking
	store, b := r.context.Resources, &r.readbacks.capture
	*b = resource.OutputReadback()
	b.Requested = true
	defer r.device.Queue.Poll()
	defer store.FreeReadback(b)
	if drawn, err := r.Draw(f); !drawn || err != nil {
		return nil, err
	}
	if err := r.device.Queue.Drain(); err != nil {
		return nil, err
	}
	var (
		info   resource.PictureInfo
		texels []byte
	)
	if ok, err := store.Receive(b, &info, &texels); !ok {
		return nil, err
	}
	return &image.RGBA{Pix: texels, Stride: 4 * info.Size.X, Rect: image.Rectangle{Max: info.Size}}, nil
}
