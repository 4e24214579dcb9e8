package outline

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
)

// find lists the outlined actors in view. It returns the pixels that they and their lines can touch, and how far the widest line reaches.
func (p *Pass) find(actors *scene.Actors, v *frame.View, toClip *mgl32.Mat4, whole image.Rectangle) (area image.Rectangle, reach int) {
	p.frustum.Set(toClip, v.Eye)
	p.outlined = actors.AppendOutlined(&p.frustum, v.Mask, slices.Grow(p.outlined[:0], usualActors))
	for _, actor := range p.outlined {
		sphere := actors.Sphere(actor)
		area = area.Union(pixelsAround(toClip, sphere.Centre.Sub(v.Eye), sphere.Radius, whole))
		reach = max(reach, int(math.Ceil(float64(actors.Appearance(actor).Outline.Width))))
	}
	if area.Empty() {
		return area, 0
	}
	return area.Inset(-reach).Intersect(whole), reach
}

// pixelsAround returns a rectangle around a sphere's picture. The centre is relative to the camera.
func pixelsAround(toClip *mgl32.Mat4, centre mgl32.Vec3, radius float32, whole image.Rectangle) (area image.Rectangle) {
	for i := range 8 {
		corner := mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), float32(i&4/2 - 1)}
		clip := toClip.Mul4x1(centre.Add(corner.Mul(radius)).Vec4(1))
		if sum := clip[0] + clip[1] + clip[3]; clip[3] <= 0 || sum-sum != 0 {
			return whole
		}
		along := func(axis, pixels int) int {
			return int((mgl32.Clamp(clip[axis]/clip[3], -1, 1) + 1) / 2 * float32(pixels))
		}
		x, y := along(0, whole.Dx()), along(1, whole.Dy())
		area = area.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	return area
}

// crop maps the clip space of a whole picture to that of an area of it.
func crop(area, whole image.Rectangle) mgl32.Mat4 {
	scale := mgl32.Scale3D(float32(whole.Dx())/float32(area.Dx()), float32(whole.Dy())/float32(area.Dy()), 1)
	sum := area.Min.Add(area.Max)
	return scale.Mul4(mgl32.Translate3D(1-float32(sum.X)/float32(whole.Dx()), 1-float32(sum.Y)/float32(whole.Dy()), 0))
}
