package pass

import (
	"errors"
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// output is where a frame ends up: a window's swapchain, or an image.
type output struct {
	swapchain *gpu.Swapchain
	image     gpu.Image
	size      image.Point
}

func (o *output) format() vk.Format {
	if o.swapchain != nil {
		return o.swapchain.Format
	}
	return vk.FormatR8g8b8a8Srgb
}

func (r *Renderer) fitOutput() (size image.Point, err error) {
	o := &r.output
	if size = r.Settings.Size; o.swapchain != nil {
		size, err = o.swapchain.Fit(r.Settings.VSync)
	} else if o.image.Handle == 0 || size != o.size {
		r.device.RetireImage(&o.image)
		o.image, err = r.device.NewImage(gpu.ImageShape{
			Format: o.format(), Width: size.X, Height: size.Y, Usage: vk.ImageUsageColorAttachment | vk.ImageUsageTransferSrc,
		}, meter.Targets, "output")
	}
	if size != o.size {
		r.dropCanvases()
	}
	o.size = size
	return size, err
}

func (r *Renderer) closeOutput() {
	if r.output.swapchain != nil {
		r.output.swapchain.Destroy()
	}
	r.device.RetireImage(&r.output.image)
}

func (r *Renderer) acquire() (*gpu.Image, error) {
	if r.output.swapchain == nil {
		return &r.output.image, nil
	}
	acquired, err := r.output.swapchain.Acquire()
	if acquired == nil && err == nil {
		// A hidden window may give no image for hours, and uploads and releases must not wait for it.
		err = r.device.SubmitFrame()
	}
	return acquired, err
}

func (r *Renderer) present() error {
	if r.output.swapchain != nil {
		return r.output.swapchain.Present()
	}
	return r.device.SubmitFrame()
}

// clearUncovered blacks out the output, unless the first view on it is going to fill it.
func (r *Renderer) clearUncovered(output *gpu.Image) {
	for i := range r.views {
		if v := &r.views[i]; v.Target == 0 {
			if v.Area == output.Bounds(0) && v.Background[3] == 1 {
				return
			}
			break
		}
	}
	r.device.Prepare(output, gpu.ColorTarget)
	r.device.BeginDrawing(&gpu.Drawing{
		Area: output.Bounds(0), Color: gpu.Attachment{View: output.View, Load: gpu.Clear, Keep: true}, ClearColor: [4]float32{3: 1},
	})
	r.device.EndDrawing()
}

// Capture is Draw that waits for the frame and returns its picture, or nil if none was drawn.
func (r *Renderer) Capture(f *Frame) (*image.RGBA, error) {
	d, o := r.device, &r.output
	if o.swapchain != nil && o.size.X > 0 && !o.swapchain.Readable() {
		return nil, errors.New("this window's images cannot be read back")
	}
	buffer, err := d.NewBuffer(gpu.ToHost, 4*uint64(o.size.X*o.size.Y), meter.Staging)
	if err != nil {
		return nil, err
	}
	defer d.Poll()
	defer d.Retire(&buffer)
	if drawn, err := r.Draw(f, &buffer); !drawn || err != nil {
		return nil, err
	}
	if err := d.Download(&buffer); err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: o.size})
	copy(picture.Pix, buffer.Bytes())
	if o.format() == vk.FormatB8g8r8a8Srgb {
		for i := 0; i < len(picture.Pix); i += 4 {
			picture.Pix[i], picture.Pix[i+2] = picture.Pix[i+2], picture.Pix[i]
		}
	}
	return picture, nil
}
