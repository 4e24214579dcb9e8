package render3d

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
)

// A Camera is a point of view. It is declared in package model, as files have cameras too.
type Camera = model.Camera

// LookAt returns a camera at eye that looks at target, with +Y up.
func LookAt(eye, target mgl32.Vec3) Camera { return Camera{Position: eye, Direction: target.Sub(eye)} }
