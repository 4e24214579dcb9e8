package pass

import (
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

const hdrFormat = vk.FormatR16g16b16a16Sfloat

// Beyond this many canvases, a new shape takes the place of one that the frame does not use.
const keptCanvases = 4

// A canvas is the attachments that views of like shape share, one after another. Each image is made
// when a view first needs it, and all go when the size of the output or the settings change.
type canvas struct {
	size image.Point
	used bool // by the frame being planned

	depth       gpu.Image
	color       gpu.Image // multisampled, in the output's format
	hdr         gpu.Image
	single      gpu.Image // hdr with one sample: the opaque scene, and later what is scaled
	singleDepth gpu.Image
}

// resizeCanvas drops a canvas's images, to be made again at a new size.
func (r *Renderer) resizeCanvas(c *canvas, size image.Point) {
	for _, i := range [...]*gpu.Image{&c.depth, &c.color, &c.hdr, &c.single, &c.singleDepth} {
		r.device.RetireImage(i)
	}
	c.size = size
}

func (r *Renderer) dropCanvases() {
	for i := range r.canvases {
		r.resizeCanvas(&r.canvases[i], image.Point{})
	}
	r.canvases = r.canvases[:0]
}

func (r *Renderer) fitCanvases() error {
	if was := r.canvasSettings; was.Samples != r.Settings.Samples || was.Scale != r.Settings.Scale {
		r.dropCanvases()
	}
	r.canvasSettings = r.Settings
	for i := range r.canvases {
		r.canvases[i].used = false
	}
	for i := range r.views {
		v := &r.views[i]
		size := v.drawn.Max
		if !v.hdr {
			// MoltenVK takes a pass's extent from its depth image, and clears all of one that is drawn whole.
			size = r.output.size
		}
		v.canvas = r.chooseCanvas(size)
		r.canvases[v.canvas].used = true
	}
	for i := range r.views {
		if err := r.fillCanvas(&r.views[i]); err != nil {
			r.dropCanvases() // or a size that cannot be had would fail the smaller views of later frames too
			return err
		}
	}
	return nil
}

// chooseCanvas returns a canvas that holds a size. One grows only where that costs less than a second
// would, so a wide view and a tall one never take the square around both.
func (r *Renderer) chooseCanvas(size image.Point) int {
	grows, idle := -1, -1
	var grown image.Point
	for i := range r.canvases {
		c := &r.canvases[i]
		switch both := image.Pt(max(c.size.X, size.X), max(c.size.Y, size.Y)); {
		case both == c.size:
			return i
		case both.X*both.Y <= c.size.X*c.size.Y+size.X*size.Y:
			grows, grown = i, both
		case !c.used:
			idle = i
		}
	}
	switch {
	case grows >= 0:
		r.resizeCanvas(&r.canvases[grows], grown)
		return grows
	case idle >= 0 && len(r.canvases) >= keptCanvases:
		r.resizeCanvas(&r.canvases[idle], size)
		return idle
	}
	r.canvases = append(r.canvases, canvas{size: size})
	return len(r.canvases) - 1
}

// fillCanvas makes the images that a view needs and its canvas lacks.
func (r *Renderer) fillCanvas(v *plannedView) error {
	c, samples := &r.canvases[v.canvas], r.Settings.Samples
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
		{true, &c.depth, depthFormat, samples, depth | from, "depth"},
		{!v.hdr && samples > 1, &c.color, r.output.format(), samples, color, "colour samples"},
		{v.hdr, &c.hdr, hdrFormat, samples, color | from | vk.ImageUsageSampled, "light"},
		{v.readsBehind || v.scaled() && samples > 1, &c.single, hdrFormat, 1, color | to | vk.ImageUsageSampled, "resolved light"},
		{v.readsBehind, &c.singleDepth, depthFormat, 1, depth | to | vk.ImageUsageSampled, "resolved depth"},
	} {
		if !want.needed || want.image.Handle != 0 {
			continue
		}
		shape := gpu.ImageShape{Format: want.format, Width: c.size.X, Height: c.size.Y, Samples: want.samples, Usage: want.usage}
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
