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
	p := Projection{Eye: c.Position, Forward: affine.UnitOr(c.Direction, mgl32.Vec3{0, 0, -1}), Near: c.Near, Far: c.Far, Orthographic: c.OrthoHeight != 0}
	// Looking straight down, the top of the picture is -Z, as on a map.
	for _, up := range [...]mgl32.Vec3{affine.UnitOr(c.Up, mgl32.Vec3{0, 1, 0}), {0, 0, p.Forward.Y()}, {0, 1, 0}} {
		if p.Right = p.Forward.Cross(up); p.Right.Len() > 1e-6 {
			break
		}
	}
	p.Right = p.Right.Normalize()
	p.Up = p.Right.Cross(p.Forward)

	fov := cmp.Or(c.FovDegrees, 60)
	if p.Orthographic {
		p.HalfHeight, p.Far = c.OrthoHeight/2, cmp.Or(c.Far, c.Near+1000)
	} else {
		p.HalfHeight, p.Near = float32(math.Tan(float64(fov)*math.Pi/360)), cmp.Or(c.Near, 0.1)
	}
	p.HalfWidth = p.HalfHeight * float32(area.Dx()) / float32(area.Dy())

	switch {
	case !affine.Finite(c.Position) || !affine.Finite(c.Direction) || !affine.Finite(c.Up) || !affine.Finite(mgl32.Vec3{p.HalfHeight, p.Near, p.Far}):
		return p, errors.New("the camera has a value that is not finite")
	case area.Empty():
		return p, errors.New("the view has no area")
	case p.HalfHeight <= 0 || fov >= 180:
		return p, fmt.Errorf("the camera has a field of view of %g degrees and an orthographic height of %g", fov, c.OrthoHeight)
	case !p.Orthographic && p.Near < 0, p.Far != 0 && p.Far <= p.Near:
		return p, fmt.Errorf("the camera sees from %g m to %g m", p.Near, p.Far)
	}
	return p, nil
}

// depthTerms gives clip z as slope × distance + offset. Depth is reversed, 1 at the near plane and 0
// at the far, which spreads a float's precision evenly over distance.
func (p *Projection) depthTerms() (slope, offset float32) {
	switch {
	case p.Orthographic:
		return -1 / (p.Far - p.Near), p.Far / (p.Far - p.Near)
	case p.Far == 0:
		return 0, p.Near
	}
	return -p.Near / (p.Far - p.Near), p.Near * (p.Far / (p.Far - p.Near))
}

// ToClip projects positions that are relative to the eye. Clip y runs downwards.
func (p *Projection) ToClip() mgl32.Mat4 {
	slope, offset := p.depthTerms()
	w := p.Forward.Vec4(0)
	if p.Orthographic {
		w = mgl32.Vec4{0, 0, 0, 1}
	}
	return mgl32.Mat4FromRows(p.Right.Mul(1/p.HalfWidth).Vec4(0), p.Up.Mul(-1/p.HalfHeight).Vec4(0), p.Forward.Mul(slope).Vec4(offset), w)
}

// DepthToDistance gives the terms with which a depth d is the distance (x·d + y) / (z·d + w).
func (p *Projection) DepthToDistance() mgl32.Vec4 {
	slope, offset := p.depthTerms()
	if p.Orthographic {
		return mgl32.Vec4{1, -offset, 0, slope}
	}
	return mgl32.Vec4{0, offset, 1, -slope}
}
