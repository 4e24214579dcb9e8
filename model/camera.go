package model

import "github.com/go-gl/mathgl/mgl32"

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
	nodes := s.RestNodes(record)
	for _, c := range record.Cameras {
		at := nodes[c.Node].Mat4()
		viewpoints = append(viewpoints, Viewpoint{Name: c.Name, Joint: Joint(c.Node + 1), Camera: Camera{
			Position: at.Col(3).Vec3(), Direction: at.Col(2).Vec3().Mul(-1), Up: at.Col(1).Vec3(),
			FovDegrees: mgl32.RadToDeg(c.FovYRadians), OrthoHeight: c.Height, Near: c.Near, Far: c.Far,
		}})
	}
	return viewpoints
}
