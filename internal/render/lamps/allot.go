package lamps

import (
	"slices"

	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
)

const (
	// A lamp with no range draws casters this many times as far as its light reaches, so that it can flicker and flare without drawing again.
	headroom = 8
	// A tile has this many texels for each pixel of the radius of its lamp's reach.
	texelsPerPixel = 6
)

// allot gives each lamp its tiles, by its size in all of the frame's views.
func (p *Pass) allot() {
	c := p.context
	lamps := c.Scene.Lamps.Items
	for i := range lamps {
		lamp := &lamps[i]
		lamp.Share.Faces, lamp.Share.Texels, lamp.Share.Needed, lamp.Reach, lamp.Viewer = lamp.Shape.Faces, 0, false, 0, 0
	}
	for i := range c.Frame.Views {
		p.measure(uint32(i))
	}
	p.shares = slices.Grow(p.shares[:0], len(lamps))
	for i := range lamps {
		if lamps[i].Shape.Faces > 0 {
			p.shares = append(p.shares, &lamps[i].Share)
		}
	}
	p.atlas.Allot(c.Scene.Lamps.Atlas.Width, p.shares)
	for i := range lamps {
		if lamp := &lamps[i]; lamp.Share.Moved {
			lamp.Share.Moved = false
			lamp.Outdate()
		}
	}
}

// measure notes the lamps that light a view. A probe's view needs their shadows, but has no say in their size.
func (p *Pass) measure(view uint32) {
	c := p.context
	v, lamps := &c.Frame.Views[view], c.Scene.Lamps.Items
	var frustum cull.Frustum
	frustum.Set(&v.Constants.ToClip, v.Eye)
	for i := range lamps {
		lamp := &lamps[i]
		if !lamp.Lit() || lamp.Light.Mask&v.Mask == 0 {
			continue
		}
		reach := frame.Reach(&lamp.Light, c.LampLight(v, lamp))
		if reach == 0 || !frustum.Touches(frame.LightBounds(&lamp.Light, reach)) {
			continue
		}
		if lamp.Share.Needed, lamp.Reach = true, max(lamp.Reach, reach); reach > headroom*lamp.Extent {
			lamp.Extent = reach
		}
		if texels := texelsFor(v, lamp); texels > lamp.Share.Texels && v.Key.Features&shader.ProbeCapture == 0 {
			lamp.Share.Texels, lamp.Viewer = texels, table.RefTo(view)
		}
	}
}

func texelsFor(v *frame.View, lamp *scene.Lamp) float32 {
	pixels := float32(v.Area.Dy()) / (2 * v.HalfHeight) * lamp.Extent
	if !v.Orthographic {
		pixels /= lamp.Extent + lamp.Shape.Position.Sub(v.Eye).Len()
	}
	if lamp.Shape.Orthographic {
		pixels *= 4 // Its one face covers all of its range as finely as its centre.
	}
	return min(texelsPerPixel*pixels, 1<<16)
}
