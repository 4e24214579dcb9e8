package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
)

// aim sets the camera, and returns how far from it the posed model reaches.
func (o *options) aim(camera *render3d.Camera, m model.Model, subject actor.Actor) (reach float32, err error) {
	least, most := subject.Bounds()
	centre, radius := least.Add(most).Mul(0.5), length(most.Sub(least))/2
	if radius == 0 {
		radius = 1
	}
	target := centre
	if o.target != nil {
		target = *o.target
	}
	// The narrower of the two fields of view must hold the sphere around the model.
	tangent := math.Tan(float64(o.fovDegrees)*math.Pi/360) * min(float64(o.size.X)/float64(o.size.Y), 1)
	eye := target.Add(mgl32.Vec3{0.5, 0.35, 1}.Normalize().Mul((radius + length(target.Sub(centre))) / float32(math.Sin(math.Atan(tangent)))))
	if o.eye != nil {
		eye = *o.eye
	}
	if eye == target && o.camera == nil {
		return 0, errors.New("-eye and -target are the same point")
	}
	*camera = render3d.LookAt(eye, target)
	camera.FovDegrees = o.fovDegrees
	camera.Near = max(0.9*(centre.Sub(eye).Dot(camera.Direction.Mul(1/length(camera.Direction)))-radius), radius*1e-6)

	if o.camera != nil {
		viewpoints := m.Viewpoints()
		if *o.camera >= len(viewpoints) {
			return 0, fmt.Errorf("-camera: %s has %d cameras in its scene", m.Name(), len(viewpoints))
		}
		*camera = viewpoints[*o.camera].Camera
		at := subject.JointTransform(viewpoints[*o.camera].Joint)
		camera.Position, camera.Direction, camera.Up = at.Col(3).Vec3(), at.Col(2).Vec3().Mul(-1), at.Col(1).Vec3()
	}
	// Shadows fade out over the last part of their distance.
	return 1.2 * (length(centre.Sub(camera.Position)) + radius), nil
}

// length does not overflow or underflow, whatever the model's scale.
func length(v mgl32.Vec3) float32 {
	return float32(math.Hypot(math.Hypot(float64(v[0]), float64(v[1])), float64(v[2])))
}
