package render

import (
	"image"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/vk"
)

// Beyond this many sizes, a new one takes the place of one that the frame does not use.
const keptSizes = 4

// imageSizes are the sizes that views' transient images are made at. Views of like shape get the
// same size, so that they share images, and a view whose area shrinks makes none.
type imageSizes struct {
	sizes    []imageSize
	output   image.Point
	settings Settings
}

type imageSize struct {
	image.Point
	used bool // by the frame being planned
}

// follow drops every size when the output or the settings change.
func (s *imageSizes) follow(c *frame.Context, output image.Point, settings Settings) {
	if output != s.output || settings.Samples != s.settings.Samples || settings.Scale != s.settings.Scale {
		s.drop(c)
	}
	s.output, s.settings = output, settings
}

func (s *imageSizes) drop(c *frame.Context) {
	s.sizes = s.sizes[:0]
	s.dropImages(c)
}

// dropImages frees the pooled images that are of no size in the list. Arrays, such as shadow maps, do not follow the views.
func (s *imageSizes) dropImages(c *frame.Context) {
	c.Graph.DropImages(c.Device, func(shape gpu.ImageShape) bool {
		return shape.ViewType == vk.ImageViewType2d && !slices.ContainsFunc(s.sizes, func(each imageSize) bool { return each.Point == shape.Bounds(0).Max })
	})
}

// assign raises each view's Size to one in the list.
func (s *imageSizes) assign(c *frame.Context) {
	for i := range s.sizes {
		s.sizes[i].used = false
	}
	// A later view can make an earlier one's size grow, so the first time round only makes room.
	for i := range c.Frame.Views {
		s.sizes[s.choose(c, c.Frame.Views[i].Size)].used = true
	}
	for i := range c.Frame.Views {
		v := &c.Frame.Views[i]
		v.Size = s.sizes[s.choose(c, v.Size)].Point
	}
}

// choose returns the index of a size that holds another. One grows only where that costs less than a
// second would, so a wide view and a tall one never take the square around both.
func (s *imageSizes) choose(c *frame.Context, size image.Point) int {
	grows, idle := -1, -1
	var grown image.Point
	for i, each := range s.sizes {
		switch both := image.Pt(max(each.X, size.X), max(each.Y, size.Y)); {
		case both == each.Point:
			return i
		case both.X*both.Y <= each.X*each.Y+size.X*size.Y:
			grows, grown = i, both
		case !each.used:
			idle = i
		}
	}
	if grows < 0 && idle >= 0 && len(s.sizes) >= keptSizes {
		grows, grown = idle, size
	}
	if grows < 0 {
		s.sizes = append(s.sizes, imageSize{Point: size})
		return len(s.sizes) - 1
	}
	s.sizes[grows].Point = grown
	s.dropImages(c)
	return grows
}
