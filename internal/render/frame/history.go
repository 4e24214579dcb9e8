package frame

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/resource"
)

// History returns a view's history, or nil if it has none.
func (c *Context) History(v *View) *resource.History {
	if v.History == 0 {
		return nil
	}
	return &c.Resources.Histories.Items[v.History.Slot()]
}

// Keep gives an image of a view's history a shape, and declares it to the graph. The pass must write it in
// this frame. The zero shape frees it. While preparing, the history is left as it is.
func (c *Context) Keep(v *View, image *resource.KeptImage, shape gpu.ImageShape) (graph.Resource, error) {
	if c.Preparing != nil {
		return c.Graph.Transient("history", shape), nil
	}
	if err := c.Resources.FitHistoryImage(v.History.Slot(), image, shape); err != nil {
		return 0, fmt.Errorf("history %q: %w", c.Resources.Histories.Name(v.History.Slot()), err)
	}
	if shape.Width == 0 {
		return 0, nil
	}
	return c.Graph.Import(&image.Image), nil
}

// AdvanceHistories makes the frame that was just recorded each view's previous one. A frame that fails does not count.
func (c *Context) AdvanceHistories() {
	for i := range c.Frame.Views {
		if v := &c.Frame.Views[i]; v.History != 0 {
			c.History(v).Advance(&resource.PreviousFrame{
				Projection: v.Projection, Constants: v.Constants, Origin: c.Scene.Origin, Seconds: c.Frame.Seconds, Number: c.Scene.Actors.Frame(),
			})
		}
	}
}

// Jittered shifts a projection by the view's jitter.
func (v *View) Jittered(toClip mgl32.Mat4) mgl32.Mat4 {
	return mgl32.Translate3D(2*v.Jitter.X()/float32(v.Shaded.Dx()), 2*v.Jitter.Y()/float32(v.Shaded.Dy()), 0).Mul4(toClip)
}

// CameraStep is how far a view's camera has moved since its history's previous frame. A shift of the origin is no move.
func (c *Context) CameraStep(v *View) (step mgl64.Vec3) {
	previous := &c.History(v).Previous
	for i := range step {
		step[i] = float64(v.Eye[i]) - float64(previous.Projection.Eye[i]) + (c.Scene.Origin[i] - previous.Origin[i])
	}
	return step
}
