package render

import (
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/vk"
)

// output is where a frame ends up: a window's swapchain, or an image.
type output struct {
	swapchain *gpu.Swapchain
	image     gpu.Image // With a window it has only the shape of the swapchain's images.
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

// plan leaves a window's image ready to be shown.
func (o *output) plan(c *frame.Context) {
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
