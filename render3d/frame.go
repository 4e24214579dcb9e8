package render3d

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/tex"
)

// A Frame says how to draw the scene for one call to Render. Its amounts have
// no defaults, so the zero Frame is dark: start from [Daylight]. A game keeps
// one, and changes what it needs to between calls to Render.
//
// A light, billboard, line or overlay triangle with a value that is not finite is left out. Such a
// value anywhere else is an error.
type Frame struct {
	// Camera, Background and History make a last view, over the whole output, unless one of Views draws there.
	Camera     Camera
	Background mgl32.Vec3
	History    History
	// Views are drawn in order, so one into a texture should come before those that show it.
	Views []View
	// Prefetch has cameras that the game may soon cut to. Nothing is drawn for them, but the streamed textures of all
	// that they would see, hidden or not, get their mips once the views have theirs.
	Prefetch []Camera

	Sun    Sun
	Sky    Sky
	Lights []Light
	Fog    Fog

	// ExposureStops multiplies all light by 2 to its power, after which 1 is about white. Sunlight
	// wants about -15, a lit room -6, and moonlight +2.
	ExposureStops float32
	ToneMap       ToneMap

	Seconds float64    // the time that shaders see; layers sway smoothly however large it grows
	Wind    mgl32.Vec3 // in m/s; it bends the layers that sway

	Billboards []BillboardBatch // sorted from back to front among all that blends, as if their Order were 0
	Lines      []Line
	Overlay    []*overlay.List // drawn in order, over all views

	Unlit      bool // draws every material as its base colour, to check assets
	TimePasses bool // for [Stats.Passes]

	Effects Effects // of the views that have no Look

	// NoOcclusionCulling also draws what is hidden behind large opaque meshes. The picture is the same.
	NoOcclusionCulling bool
}

// Daylight returns a frame with a sun, a sky and an exposure that suit each other. It has no shadows:
// for those, set its Sun.Shadows.Distance.
func Daylight() Frame {
	return Frame{
		Sun: Sun{Towards: mgl32.Vec3{0.4, 0.75, 0.55}, Color: mgl32.Vec3{1, 0.96, 0.9}, Lux: 90_000},
		Sky: Sky{
			Zenith: mgl32.Vec3{5000, 10_500, 24_000}, Horizon: mgl32.Vec3{18_000, 21_000, 25_000}, Ground: mgl32.Vec3{7000, 6800, 6000},
			Drawn: true,
		},
		ExposureStops: -15,
	}
}

// A View is one camera's picture.
type View struct {
	Camera Camera
	Target tex.Texture     // one from tex.NewTarget or tex.NewTargetWith; zero for the output
	Area   image.Rectangle // in pixels of the target, and cut to it; zero for all of it
	Mask   uint32          // it draws the actors, layers and lights whose masks share a bit with this; 0 means 1

	// Background is the linear colour where nothing is drawn. No exposure or tone map changes it.
	Background  mgl32.Vec3
	NoSky       bool // shows the background although the frame's sky is drawn
	Transparent bool // shows no sky and no background: what was beneath on the output, or alpha 0 in a texture

	Look    *Look   // nil for the frame's
	History History // its own, for the effects that need one
}

// The Sun is a directional light that can cast shadows. A white matte surface that faces it has a
// luminance of about Lux/π.
type Sun struct {
	Towards mgl32.Vec3 // from the ground to the sun, of any length
	Color   mgl32.Vec3 // linear
	Lux     float32
	Shadows Shadows
}

// Shadows are cascaded. Their quality can change from one frame to the next.
type Shadows struct {
	Distance   float32 // from the camera, up to which they are drawn; 0 for none
	Cascades   int     // up to 4; 0 means 4
	Resolution int     // texels along each cascade's side; 0 means 2048
}

// The Sky is the ambient light: a gradient, and up to two environments added to it. For light that
// is the same from all sides, give the three colours one value.
type Sky struct {
	Zenith, Horizon, Ground mgl32.Vec3 // in cd/m²
	Environments            [2]SkyImage
	Drawn                   bool // it is also seen, with the sun in it, in place of the background
}

// A SkyImage is an environment's part in the sky. To blend two, share the intensity between them.
type SkyImage struct {
	Environment tex.Environment
	Intensity   float32
	TurnDegrees float32 // about +Y, anticlockwise from above
}

// A Light is a point, spot or directional light. Each costs only where it reaches.
type Light = model.Light

// Fog thickens with distance and thins with height.
type Fog struct {
	Color   mgl32.Vec3 // in cd/m²; the sky's horizon suits it
	Density float32    // at Floor: things fade to 37% over 1/Density metres; 0 for none
	Floor   float32    // a height
	Falloff float32    // it thins to 37% over each 1/Falloff metres up; 0 for even fog
}

// A Line is one pixel wide and unlit, for debugging.
type Line struct {
	From, To mgl32.Vec3
	Color    mgl32.Vec3 // linear
	OnTop    bool       // nothing hides it
	Mask     uint32     // the views that draw it; 0 means 1
}
