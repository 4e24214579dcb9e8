package model

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/projection"
)

// A Camera is a point of view. A zero field takes the default given beside it.
type Camera struct {
	Position  mgl32.Vec3
	Direction mgl32.Vec3 // in which it looks; -Z
	Up        mgl32.Vec3 // +Y

	FovDegrees  float32 // from top to bottom; 60
	OrthoHeight float32 // if set, the view is orthographic and this many metres high
	Near        float32 // 0.1, or 0 when orthographic
	Far         float32 // none, or 1,000 m beyond Near when orthographic
}

// Ray returns the ray through a point of a view that covers area. Points are in pixels, as the
// window's cursor is: the top left pixel's centre is (0.5, 0.5). The direction has length 1. For an
// empty area, or a camera that a frame would refuse, both results are zero.
func (c Camera) Ray(area image.Rectangle, point mgl32.Vec2) (origin, direction mgl32.Vec3) {
	l, err := projection.New(projection.Camera(c), area)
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
	l, err := projection.New(projection.Camera(c), area)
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

// A Viewpoint is a camera that a file placed on a joint. It is where it stands in the model at rest.
type Viewpoint struct {
	Camera
	Name  string
	Joint Joint
}

// Viewpoints lists the cameras in the model's file.
func (m Model) Viewpoints() (viewpoints []Viewpoint) {
	s, record := m.record()
	if s == nil {
		return nil
	}
	nodes := s.Scene.RestNodes(record)
	for _, c := range record.Cameras {
		at := nodes[c.Node].Mat4()
		viewpoints = append(viewpoints, Viewpoint{Name: c.Name, Joint: Joint(record.NodeJoint(c.Node)), Camera: Camera{
			Position: at.Col(3).Vec3(), Direction: at.Col(2).Vec3().Mul(-1), Up: at.Col(1).Vec3(),
			FovDegrees: mgl32.RadToDeg(c.FovYRadians), OrthoHeight: c.Height, Near: c.Near, Far: c.Far,
		}})
	}
	return viewpoints
}
