package render3d

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/pass"
	"github.com/plateau/plateau/model"
)

// A Camera is a point of view, with the fields of [model.Camera]. One from a file converts to it.
type Camera model.Camera

// LookAt returns a camera at eye that looks at target, with +Y up.
func LookAt(eye, target mgl32.Vec3) Camera { return Camera{Position: eye, Direction: target.Sub(eye)} }

// Ray returns the ray through a point of a view that covers area. Points are in pixels, as the
// window's cursor is: the top left pixel's centre is (0.5, 0.5). The direction has length 1. For a
// camera that Render would refuse, both results are zero.
func (c Camera) Ray(area image.Rectangle, point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	l, err := c.lens(area)
	if err != nil {
		return origin, direction
	}
	x := 2*(point.X()-float32(area.Min.X))/float32(area.Dx()) - 1
	y := 1 - 2*(point.Y()-float32(area.Min.Y))/float32(area.Dy())
	across := l.Right.Mul(x * l.HalfWidth).Add(l.Up.Mul(y * l.HalfHeight))
	if l.Orthographic {
		return l.Eye.Add(across), l.Forward
	}
	return l.Eye, l.Forward.Add(across).Normalize()
}

// Project returns where a position appears in a view that covers area. The point may lie outside the
// area. It reports false if the position is not beyond the near plane.
func (c Camera) Project(area image.Rectangle, position mgl32.Vec3) (point mgl32.Vec2, ok bool) {
	l, err := c.lens(area)
	relative := position.Sub(l.Eye)
	if err != nil || !(relative.Dot(l.Forward) >= l.Near) {
		return point, false
	}
	clip := l.ToClip().Mul4x1(relative.Vec4(1))
	return mgl32.Vec2{
		float32(area.Min.X) + (clip.X()/clip.W()+1)/2*float32(area.Dx()),
		float32(area.Min.Y) + (clip.Y()/clip.W()+1)/2*float32(area.Dy()),
	}, true
}

// finite relies on x-x being NaN for any other x.
func finite(v mgl32.Vec3) bool { return v[0]-v[0] == 0 && v[1]-v[1] == 0 && v[2]-v[2] == 0 }

// unit returns v with length 1, or otherwise if it has no direction.
func unit(v, otherwise mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 || !finite(v) {
		return otherwise
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}

func (c *Camera) lens(area image.Rectangle) (pass.Lens, error) {
	l := pass.Lens{Eye: c.Position, Forward: unit(c.Direction, mgl32.Vec3{0, 0, -1}), Near: c.Near, Far: c.Far, Orthographic: c.OrthoHeight != 0}
	// Looking straight down, the top of the picture is -Z, as on a map.
	for _, up := range [...]mgl32.Vec3{unit(c.Up, mgl32.Vec3{0, 1, 0}), {0, 0, l.Forward.Y()}, {0, 1, 0}} {
		if l.Right = l.Forward.Cross(up); l.Right.Len() > 1e-6 {
			break
		}
	}
	l.Right = l.Right.Normalize()
	l.Up = l.Right.Cross(l.Forward)

	fov := cmp.Or(c.FovDegrees, 60)
	if l.Orthographic {
		l.HalfHeight, l.Far = c.OrthoHeight/2, cmp.Or(c.Far, c.Near+1000)
	} else {
		l.HalfHeight, l.Near = float32(math.Tan(float64(fov)*math.Pi/360)), cmp.Or(c.Near, 0.1)
	}
	l.HalfWidth = l.HalfHeight * float32(area.Dx()) / float32(area.Dy())

	switch {
	case !finite(c.Position) || !finite(c.Direction) || !finite(c.Up) || !finite(mgl32.Vec3{l.HalfHeight, l.Near, l.Far}):
		return l, errors.New("the camera has a value that is not finite")
	case area.Empty():
		return l, errors.New("the view has no area")
	case l.HalfHeight <= 0 || fov >= 180:
		return l, fmt.Errorf("the camera has a field of view of %g degrees and an orthographic height of %g", fov, c.OrthoHeight)
	case !l.Orthographic && l.Near < 0, l.Far != 0 && l.Far <= l.Near:
		return l, fmt.Errorf("the camera sees from %g m to %g m", l.Near, l.Far)
	}
	return l, nil
}
