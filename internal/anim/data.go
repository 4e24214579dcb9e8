// Package anim samples, blends and composes keyframed poses. It knows nothing of the device.
package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

// A Transform scales, then rotates, then translates.
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat
	Scale       mgl32.Vec3
}

// A Node is one joint of a rig, at rest.
type Node struct {
	Name    string
	Parent  int // less than the node's own index, or -1
	Rest    Transform
	Matrix  *affine.Matrix // set only where Rest cannot express the node (shear); used unless the node is animated
	Weights []float32      // of its morph targets

	MorphNames []string // of its morph targets, if its file names them
}

// Path is the property that a channel drives.
type Path uint8

// The paths.
const (
	Translation Path = iota
	Rotation
	Scale
	Weights
)

// Interpolation says what lies between keyframes.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// A Channel drives one property of one node. Channels may share their slices, which never change.
type Channel struct {
	Node          int // With Weights, the number of nodes plus the index of a Property stands for that property.
	Path          Path
	First, Of     int // With Weights, and if Of is not 0, it drives only some of Of numbers, starting at First.
	Interpolation Interpolation
	Seconds       []float32 // at least one, never decreasing
	// Values holds, for each keyframe, 3 numbers, 4 for a rotation (x, y, z, w), or one for each of
	// the node's weights. A cubic keyframe has three such groups: in-tangent, value, out-tangent.
	Values []float32
}

// ClipData is an animation as a file holds it.
type ClipData struct {
	Name     string
	Channels []Channel
}
