package pass

import "github.com/go-gl/mathgl/mgl32"

// A Lens is a camera as the passes use it.
type Lens struct {
	Eye, Right, Up, Forward mgl32.Vec3
	HalfWidth, HalfHeight   float32 // one metre away or, when orthographic, everywhere
	Near, Far               float32 // a perspective lens has no far plane while Far is 0
	Orthographic            bool
}

// depthTerms gives clip z as slope × distance + offset. Depth is reversed, 1 at the near plane and 0
// at the far, which spreads a float's precision evenly over distance.
func (l *Lens) depthTerms() (slope, offset float32) {
	switch {
	case l.Orthographic:
		return -1 / (l.Far - l.Near), l.Far / (l.Far - l.Near)
	case l.Far == 0:
		return 0, l.Near
	}
	return -l.Near / (l.Far - l.Near), l.Near * (l.Far / (l.Far - l.Near))
}

// ToClip projects positions that are relative to the eye. Clip y runs downwards.
func (l *Lens) ToClip() mgl32.Mat4 {
	slope, offset := l.depthTerms()
	w := l.Forward.Vec4(0)
	if l.Orthographic {
		w = mgl32.Vec4{0, 0, 0, 1}
	}
	return mgl32.Mat4FromRows(l.Right.Mul(1/l.HalfWidth).Vec4(0), l.Up.Mul(-1/l.HalfHeight).Vec4(0), l.Forward.Mul(slope).Vec4(offset), w)
}

func (l *Lens) depthToDistance() mgl32.Vec4 {
	slope, offset := l.depthTerms()
	if l.Orthographic {
		return mgl32.Vec4{1, -offset, 0, slope}
	}
	return mgl32.Vec4{0, offset, 1, -slope}
}
