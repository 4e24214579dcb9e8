package gltfbuild

import "github.com/go-gl/mathgl/mgl32"

// A Scene lists root nodes.
type Scene struct {
	Name  string `json:"name,omitempty"`
	Nodes []int  `json:"nodes,omitempty"`
}

// A Node is a place in the hierarchy. A part of its transform that is all zeros is left at glTF's default.
type Node struct {
	Name        string         `json:"name,omitempty"`
	Children    []int          `json:"children,omitempty"`
	Mesh        *int           `json:"mesh,omitempty"`
	Skin        *int           `json:"skin,omitempty"`
	Camera      *int           `json:"camera,omitempty"`
	Translation mgl32.Vec3     `json:"translation,omitzero"`
	Rotation    mgl32.Vec4     `json:"rotation,omitzero"` // see [Turn]
	Scale       mgl32.Vec3     `json:"scale,omitzero"`
	Matrix      mgl32.Mat4     `json:"matrix,omitzero"`
	Weights     []float32      `json:"weights,omitempty"`
	Extensions  NodeExtensions `json:"extensions,omitzero"`
}

// NodeExtensions are a node's.
type NodeExtensions struct {
	Light      *NodeLight  `json:"KHR_lights_punctual,omitempty"`
	Instances  *Instances  `json:"EXT_mesh_gpu_instancing,omitempty"`
	Visibility *Visibility `json:"KHR_node_visibility,omitempty"`
}

// Visibility shows a node and those beneath it. The zero value hides them.
type Visibility struct {
	Visible bool `json:"visible"`
}

// A NodeLight puts one of the file's Lights at a node.
type NodeLight struct {
	Light int `json:"light"`
}

// Instances repeats a node's mesh, by TRANSLATION, ROTATION and SCALE.
type Instances struct {
	Attributes Attributes `json:"attributes"`
}

// Turn returns a rotation about a unit axis as glTF writes it: x, y, z, w.
func Turn(radians float32, axis mgl32.Vec3) mgl32.Vec4 {
	q := mgl32.QuatRotate(radians, axis)
	return q.V.Vec4(q.W)
}

// AddNode adds a node, which is in the scene unless the file has Scenes of its own.
func (f *File) AddNode(n Node) int { return add(&f.Nodes, n) }

// AddChild adds a node below another.
func (f *File) AddChild(parent int, n Node) int {
	child := f.AddNode(n)
	add(&f.Nodes[parent].Children, child)
	return child
}

// A Light has the Type "point", "spot" or "directional". A zero Color is white.
type Light struct {
	Name      string     `json:"name,omitempty"`
	Type      string     `json:"type"`
	Color     mgl32.Vec3 `json:"color,omitzero"`
	Intensity *float32   `json:"intensity,omitempty"`
	Range     float32    `json:"range,omitempty"`
	Spot      *Spot      `json:"spot,omitempty"`
}

// Spot is a spot light's cone.
type Spot struct {
	InnerRadians float32 `json:"innerConeAngle,omitempty"`
	OuterRadians float32 `json:"outerConeAngle,omitempty"`
}

// AddLight adds a light and the node that carries it, and returns the node.
func (f *File) AddLight(l Light, at Node) int {
	at.Extensions.Light = &NodeLight{add(&f.Lights, l)}
	return f.AddNode(at)
}

// A Camera has the Type "perspective" or "orthographic", and the projection of that name.
type Camera struct {
	Name         string     `json:"name,omitempty"`
	Type         string     `json:"type"`
	Perspective  Projection `json:"perspective,omitzero"`
	Orthographic Projection `json:"orthographic,omitzero"`
}

// A Projection has YFov for a perspective camera, or XMag and YMag for an orthographic one.
type Projection struct {
	YFov  float32 `json:"yfov,omitempty"`
	XMag  float32 `json:"xmag,omitempty"`
	YMag  float32 `json:"ymag,omitempty"`
	ZNear float32 `json:"znear"`
	ZFar  float32 `json:"zfar,omitempty"`
}

// AddCamera adds a camera and the node that carries it, and returns the node.
func (f *File) AddCamera(c Camera, at Node) int {
	at.Camera = new(add(&f.Cameras, c))
	return f.AddNode(at)
}
