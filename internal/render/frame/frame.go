// Package frame is what the passes of a frame share: its description, its views, and the context that they plan in.
package frame

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/table"
)

// A Frame is what to draw, with every default filled in and every handle resolved. Its light is
// already multiplied by the frame's exposure, and each view's Look has the rest.
type Frame struct {
	Views    []View
	Prefetch []View // They are not drawn, but their textures are streamed in.
	Seconds  float64
	Exposure float32

	ToSun, SunLight         mgl32.Vec3
	Shadows                 Shadows
	Zenith, Horizon, Ground mgl32.Vec3
	Environments            [2]Environment
	Lights                  []Light
	Fog                     Fog
	Wind                    mgl32.Vec3

	Batches    []Batch
	Billboards []Billboard
	Lines      []Line
	Overlay    Overlay
	Passes     []GamePass // the storage of the views' own

	Unlit, NoOcclusion, Timed bool
}

// Shadows are off while Distance is 0.
type Shadows struct {
	Distance             float32
	Cascades, Resolution int
}

// An Environment lights the frame while its record is present.
type Environment struct {
	Record             table.Ref
	Intensity, Radians float32
}

// A Light is punctual.
type Light = scene.Light

// Fog is off while Density is 0.
type Fog struct {
	Light                   mgl32.Vec3
	Density, Falloff, Floor float32
}

// A Batch is a range of the frame's billboards.
type Batch struct {
	First, Count  int
	Texture       table.Ref
	Softness      float32
	Additive, Lit bool
	Mask          uint32
}

// A Billboard is one instance of the forward pass's billboard.vert.
type Billboard struct {
	Position mgl32.Vec3
	Radians  float32
	Size     mgl32.Vec2    // of a segment: its width at each end, or -1 where Ends spans it
	Colors   [2]mgl32.Vec4 // at its left and its right
	Area     mgl32.Vec4
	Along    mgl32.Vec3 // its axis, its stretch, or the way from one end of a segment to the other
	Shape    BillboardShape
	Ends     [2]mgl32.Vec3 // of a segment: the ribbon's direction at each end, or the way across it
}

// A BillboardShape says how a billboard's corners are placed.
type BillboardShape float32

// The shapes, as billboard.vert numbers them.
const (
	Facing BillboardShape = iota
	Axial
	Stretched
	Segment // of a ribbon
)

// A Line is drawn one pixel wide, without light.
type Line struct {
	From, To, Color mgl32.Vec3
	OnTop           bool
	Mask            uint32
}

// A GamePass is one use of a game's own full-screen shader.
type GamePass struct {
	Shader   table.Ref
	Params   [8]mgl32.Vec4
	Textures [4]table.Ref
}

// An Overlay is triangles over the whole output. Its indices have been checked.
type Overlay struct {
	Vertices []byte // as the overlay pass reads them
	Indices  []uint32
	Commands []OverlayCommand
}

// An OverlayCommand draws a range of an overlay's indices.
type OverlayCommand struct {
	Texture                  table.Ref
	Clip                     image.Rectangle
	First, Count, BaseVertex int
}

// A frame's lists grow to fit the largest frame so far. They start with room for a busy one, so
// that more billboards or a longer line of text do not make garbage late in play.
const (
	UsualBatches      = 32
	UsualBillboards   = 2048
	usualLights       = 64
	usualOverlayQuads = 1024

	overlayQuadBytes, overlayQuadIndices = 4 * 20, 6
)

// New returns an empty frame whose lists have room.
func New() Frame {
	return Frame{
		Lights: make([]Light, 0, usualLights), Batches: make([]Batch, 0, UsualBatches), Billboards: make([]Billboard, 0, UsualBillboards),
		Overlay: Overlay{
			Vertices: make([]byte, 0, usualOverlayQuads*overlayQuadBytes), Indices: make([]uint32, 0, usualOverlayQuads*overlayQuadIndices),
			Commands: make([]OverlayCommand, 0, UsualBatches),
		},
	}
}
