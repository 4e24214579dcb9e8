package shadow

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/render/frame"
)

// cascadeClip returns the sun's projection for a slice of a view, the width of its texels, and the
// offset that fixes the pattern of faded casters to the world.
//
// It covers a sphere around the slice, whose size no turn of the camera changes, and it moves in
// whole texels of the unshifted world. So shadows hold still as the camera moves.
func cascadeClip(c *frame.Context, l *projection.Projection, near, far, reach float64) (mgl32.Mat4, float32, mgl32.Vec4) {
	f := c.Frame
	corner, middle := affine.Wide(mgl32.Vec3{l.HalfWidth, l.HalfHeight}).LenSqr(), (near+far)/2
	if !l.Orthographic {
		middle, corner = min(middle*(1+corner), far), corner*far*far
	}
	const margin = 4 // texels on each side, for the snap, the filter and the step off the surface
	side := float64(f.Shadows.Resolution)
	radius := math.Sqrt((far-middle)*(far-middle)+corner) * side / (side - 2*margin)
	texel := 2 * radius / side

	toSun := affine.Wide(f.ToSun)
	right := mgl64.Vec3{0, 1, 0}.Cross(toSun)
	if right.Len() < 1e-3 {
		right = toSun.Cross(mgl64.Vec3{0, 0, 1})
	}
	right = right.Normalize()
	eye, centre := affine.Wide(l.Eye).Add(c.Scene.Origin), affine.Wide(l.Forward).Mul(middle)
	row := func(axis mgl64.Vec3, offset, scale float64) mgl32.Vec4 {
		return mgl32.Vec4{float32(axis[0] * scale), float32(axis[1] * scale), float32(axis[2] * scale), float32(offset * scale)}
	}
	var across [2]mgl32.Vec4
	var pattern mgl32.Vec4
	for i, axis := range [...]mgl64.Vec3{right, right.Cross(toSun)} {
		const patternSide = 8
		texels := math.Round(eye.Add(centre).Dot(axis) / texel)
		across[i], pattern[i] = row(axis, eye.Dot(axis)-texels*texel, 1/radius), float32(int64(texels)&(patternSide-1))
	}
	depth := row(toSun, radius-centre.Dot(toSun), 1/(2*radius+reach))
	return mgl32.Mat4FromRows(across[0], across[1], depth, mgl32.Vec4{0, 0, 0, 1}), float32(texel), pattern
}
