package pass

import (
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

const hdrFormat = vk.FormatR16g16b16a16Sfloat

// The canvas is the attachments that all views share, one after another. Each image is made when a
// view first needs it, and all go when the size of the output or the settings change.
type canvas struct {
	size     image.Point
	settings Settings

	depth       gpu.Image
	color       gpu.Image // multisampled, in the output's format
	hdr         gpu.Image
	single      gpu.Image // hdr with one sample: the opaque scene, and later what is scaled
	singleDepth gpu.Image
}

func (r *Renderer) dropCanvas() {
	c := &r.canvas
	for _, i := range [...]*gpu.Image{&c.depth, &c.color, &c.hdr, &c.single, &c.singleDepth} {
		r.device.RetireImage(i)
	}
	c.size = image.Point{}
}

func (r *Renderer) fitCanvas() error {
	c, samples := &r.canvas, r.Settings.Samples
	if c.settings.Samples != samples || c.settings.Scale != r.Settings.Scale {
		r.dropCanvas()
	}
	size := c.size
	var direct, hdr, behind, scaled bool
	for i := range r.views {
		v := &r.views[i]
		size = image.Pt(max(size.X, v.drawn.Max.X), max(size.Y, v.drawn.Max.Y))
		direct, hdr, behind, scaled = direct || !v.hdr, hdr || v.hdr, behind || v.readsBehind, scaled || v.scaled()
	}
	if direct {
		// MoltenVK takes a pass's extent from its depth image, and clears all of one that is drawn whole.
		size = image.Pt(max(size.X, r.output.size.X), max(size.Y, r.output.size.Y))
	}
	if size != c.size {
		r.dropCanvas()
	}
	c.size, c.settings = size, r.Settings

	const (
		color, depth = vk.ImageUsageColorAttachment, vk.ImageUsageDepthStencilAttachment
		from, to     = vk.ImageUsageTransferSrc, vk.ImageUsageTransferDst
	)
	depthFormat := r.device.Info.DepthFormat
	for _, want := range [...]struct {
		needed  bool
		image   *gpu.Image
		format  vk.Format
		samples int
		usage   vk.ImageUsageFlags
		name    string
	}{
		{direct || hdr, &c.depth, depthFormat, samples, depth | from, "depth"},
		{direct && samples > 1, &c.color, r.output.format(), samples, color, "colour samples"},
		{hdr, &c.hdr, hdrFormat, samples, color | from | vk.ImageUsageSampled, "light"},
		{behind || scaled && samples > 1, &c.single, hdrFormat, 1, color | to | vk.ImageUsageSampled, "resolved light"},
		{behind, &c.singleDepth, depthFormat, 1, depth | to | vk.ImageUsageSampled, "resolved depth"},
	} {
		if !want.needed || want.image.Handle != 0 {
			continue
		}
		shape := gpu.ImageShape{Format: want.format, Width: size.X, Height: size.Y, Samples: want.samples, Usage: want.usage}
		if want.image == &c.color { // Metal resolves only between images of one size
			shape.Width, shape.Height = r.output.size.X, r.output.size.Y
		}
		var err error
		if *want.image, err = r.device.NewImage(shape, meter.Targets, want.name); err != nil {
			return err
		}
	}
	return nil
}
