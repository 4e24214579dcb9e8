package render

import (
	"errors"
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/vk"
)

// output is where a frame ends up: a window's swapchain, or an image.
type output struct {
	swapchain *gpu.Swapchain
	image     gpu.Image // With a window it has only the shape of the swapchain's images.
	capture   capture
}

func (o *output) size() image.Point { return image.Pt(o.image.Width, o.image.Height) }

func (o *output) fit(d *gpu.Device, settings *Settings) (err error) {
	size, shape := settings.Size, gpu.ImageShape{Format: vk.FormatR8g8b8a8Srgb, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageTransferSrc}
	if o.swapchain != nil {
		size, err = o.swapchain.Fit(settings.VSync)
		shape.Format = o.swapchain.Format
	}
	if shape.Width, shape.Height = size.X, size.Y; o.swapchain != nil {
		o.image.ImageShape = shape.WithDefaults()
	} else if size != o.size() {
		d.RetireImage(&o.image)
		o.image, err = d.NewImage(shape, meter.Targets, "output")
	}
	return err
}

func (o *output) close(d *gpu.Device) {
	if o.swapchain != nil {
		o.swapchain.Destroy()
	}
	d.RetireImage(&o.image)
}

// plan ends the graph with a capture, if one is wanted, and leaves a window's image ready to be shown.
func (o *output) plan(c *frame.Context) {
	if o.capture.context = c; o.capture.buffer.Size > 0 {
		buffer := c.Graph.Buffer(true)
		n := c.Graph.Add("capture", &o.capture, 0)
		n.Use(c.Output, gpu.CopySource)
		n.Use(buffer, gpu.CopyTarget)
		c.Graph.Leave(buffer, gpu.HostRead)
	}
	if o.swapchain != nil {
		c.Graph.Leave(c.Output, gpu.Presented)
	}
}

func (o *output) acquire(c *frame.Context) (bool, error) {
	if o.swapchain == nil {
		return true, nil
	}
	acquired, err := o.swapchain.Acquire()
	if acquired != nil {
		c.Graph.Replace(c.Output, acquired)
	} else if err == nil {
		// A hidden window may give no image for hours, and uploads and releases must not wait for it.
		err = c.Device.Queue.SubmitFrame()
	}
	return acquired != nil, err
}

// capture is the pass that copies the output to the host.
type capture struct {
	context *frame.Context
	buffer  gpu.Buffer
}

func (*capture) Prepare(int) error { return nil }

func (p *capture) Record(e *gpu.Encoder, _ int) {
	e.CopyImageToBuffer(p.buffer.Whole(), p.context.Graph.Image(p.context.Output))
}

// Capture is Draw that waits for the frame and returns its picture, or nil if none was drawn.
func (r *Renderer) Capture(f *frame.Frame) (_ *image.RGBA, err error) {
	d, o := r.device, &r.output
	if err := r.context.Pipelines.Wait(); err != nil {
		return nil, err
	}
	defer func(mode pipeline.Mode) { r.Settings.Pipelines = mode }(r.Settings.Pipelines)
	r.Settings.Pipelines = pipeline.Blocking
	size, buffer := o.size(), &o.capture.buffer
	if o.swapchain != nil && size.X > 0 && !o.swapchain.Readable() {
		return nil, errors.New("this window's images cannot be read back")
	}
	if *buffer, err = d.NewBuffer(gpu.ToHost, 4*uint64(size.X*size.Y), meter.Staging); err != nil {
		return nil, err
	}
	defer d.Queue.Poll()
	defer d.Retire(buffer)
	if drawn, err := r.Draw(f); !drawn || err != nil {
		return nil, err
	}
	if err := d.Uploader.Download(buffer); err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: size})
	copy(picture.Pix, buffer.Bytes())
	if o.image.Format == vk.FormatB8g8r8a8Srgb {
		for i := 0; i < len(picture.Pix); i += 4 {
			picture.Pix[i], picture.Pix[i+2] = picture.Pix[i+2], picture.Pix[i]
		}
	}
	return picture, nil
}
