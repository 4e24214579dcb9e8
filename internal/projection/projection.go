// Package projection turns a camera into the axes and projection of a view.
package projection

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// A Projection is a camera as the passes use it.
type Projection struct {
	Eye, Right, Up, Forward mgl32.Vec3
	HalfWidth, HalfHeight   float32 // one metre away or, when orthographic, everywhere
	Near, Far               float32 // a perspective projection has no far plane while Far is 0
	Orthographic            bool
}

// A Camera has the fields and defaults of package model's, which converts to it.
type Camera struct {
	Position, Direction, Up            mgl32.Vec3
	FovDegrees, OrthoHeight, Near, Far float32
}

// New returns a camera's projection for a view that covers area. It refuses a camera that can show nothing.
func New(c Camera, area image.Rectangle) (Projection, error) {
	l := Projection{Eye: c.Position, Forward: affine.UnitOr(c.Direction, mgl32.Vec3{0, 0, -1}), Near: c.Near, Far: c.Far, Orthographic: c.OrthoHeight != 0}
	// Looking straight down, the top of the picture is -Z, as on a map.
	for _, up := range [...]mgl32.Vec3{affine.UnitOr(c.Up, mgl32.Vec3{0, 1, 0}), {0, 0, l.Forward.Y()}, {0, 1, 0}} {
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
	case !affine.Finite(c.Position) || !affine.Finite(c.Direction) || !affine.Finite(c.Up) || !affine.Finite(mgl32.Vec3{l.HalfHeight, l.Near, l.Far}):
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

// depthTerms gives clip z as slope × distance + offset. Depth is reversed, 1 at the near plane and 0
// at the far, which spreads a float's precision evenly over distance.
func (l *Projection) depthTerms() (slope, offset float32) {
	switch {
	case l.Orthographic:
		return -1 / (l.Far - l.Near), l.Far / (l.Far - l.Near)
	case l.Far == 0:
		return 0, l.Near
	}
	return -l.Near / (l.Far - l.Near), l.Near * (l.Far / (l.Far - l.Near))
}

// ToClip projects positions that are relative to the eye. Clip y runs downwards.
func (l *Projection) ToClip() mgl32.Mat4 {
	slope, offset := l.depthTerms()
	w := l.Forward.Vec4(0)
	if l.Orthographic {
		w = mgl32.Vec4{0, 0, 0, 1}
	}
	return mgl32.Mat4FromRows(l.Right.Mul(1/l.HalfWidth).Vec4(0), l.Up.Mul(-1/l.HalfHeight).Vec4(0), l.Forward.Mul(slope).Vec4(offset), w)
}

// DepthToDistance gives the terms with which a depth d is the distance (x·d + y) / (z·d + w).
func (l *Projection) DepthToDistance() mgl32.Vec4 {
	slope, offset := l.depthTerms()
	if l.Orthographic {
		return mgl32.Vec4{1, -offset, 0, slope}
	}
	return mgl32.Vec4{0, offset, 1, -slope}
}
