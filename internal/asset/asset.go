// Package asset describes a model as plain data: what a file reader produces
// and package modeldata packs.
//
// Every index in a Document is in range, every number is finite, and nothing in it points into
// the bytes that it was read from. An index of -1 means none.
package asset

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/texfile"
)

// A Document is one scene of a file, with what that scene uses.
type Document struct {
	Scenes     []string    // the names of all the file's scenes
	Nodes      []anim.Node // parents come before their children
	Parts      []Part
	Geometries []Geometry
	Materials  []Material
	Images     []Image
	Skins      []Skin
	Clips      []anim.ClipData // in the file's order
	Cameras    []Camera
	Lights     []Light
	Warnings   []string

	Variants     []string        // the names of the material variants, each different and none empty
	Properties   []anim.Property // what clips drive besides nodes
	Bindings     []Binding
	Visibilities []Visibility
	NodeExtras   []NodeExtras
}

// NodeExtras is what a file's author attached to a node.
type NodeExtras struct {
	Node int
	JSON string
}

// A Label is what a file's author called a part, and the JSON that they attached to it.
type Label struct{ Name, Extras string }

// A Part draws a geometry at a node. A skinned part ignores its node's transform.
type Part struct {
	Node, Geometry int
	Material       int // -1 for glTF's default material
	Skin           int
	Instances      []affine.Matrix // copies placed relative to the node; nil means one, at the node
	Variants       []Mapping       // Parts of one primitive share the slice.
	Label          *Label          // nil for none
}

// Topology says how indices form primitives. Strips, fans and loops are turned into lists.
type Topology uint8

// The topologies, with the values of package model's.
const (
	Triangles Topology = iota
	Lines
	Points
)

// A Geometry has at least one whole primitive. Each attribute is empty or as long as Positions.
type Geometry struct {
	Name      string
	Pickable  bool // A mesh that is made in code keeps its triangles on the host.
	Topology  Topology
	Indices   []uint32 // empty: the vertices in order
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3 // empty: shaded flat
	Tangents  []mgl32.Vec4 // empty: derived for each pixel
	UVs       [2][]mgl32.Vec2
	Colors    []mgl32.Vec4
	Joints    [2][][4]uint16  // indices into the Joints of every skin that it is drawn with
	Weights   [2][]mgl32.Vec4 // the two sets together sum to 1
	Targets   []Target        // as many as the Weights of each node that draws it
}

// A Target is a morph target's displacements. Each is empty or as long as the geometry's Positions.
type Target struct{ Positions, Normals, Tangents []mgl32.Vec3 }

// A Skin binds a geometry's joint numbers to nodes.
type Skin struct {
	Joints      []int
	InverseBind []affine.Matrix // as long as Joints
}

// An Image is decoded pixels, or a reference to a texture that the caller supplies.
type Image struct {
	Name   string         // for records and errors: its name, its URI or its place in the file
	Path   string         // its path in the file system; empty when it is embedded
	Pixels *texfile.Image // nil when the caller supplies it
}

// A Camera looks down its node's -Z.
type Camera struct {
	Name        string
	Node        int
	FovYRadians float32 // 0 for an orthographic camera
	Height      float32 // of an orthographic camera's view
	Near, Far   float32 // Far is 0 for no far plane
}

// LightKind is the shape of a light.
type LightKind uint8

// The kinds of light, with the values of package model's.
const (
	Point LightKind = iota
	Spot
	Directional
)

// A Light shines down its node's -Z.
type Light struct {
	Name                       string
	Node                       int
	Kind                       LightKind
	Color                      mgl32.Vec3
	Intensity                  float32 // candela, or lux for a directional light
	Range                      float32 // 0 for no limit
	InnerRadians, OuterRadians float32

	Animated bool // It follows Property, which has the numbers of Get.
	Property int
}
