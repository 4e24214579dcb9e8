// Package taa is temporal anti-aliasing. Each frame samples another place within every pixel, and is
// blended with the frames before it, which are followed along the motion vectors.
//
// The blend has the size at which the view is shown, so it also scales up.
package taa

import (
	"cmp"
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const (
	name = "temporal anti-aliasing"
	// The jitter repeats once each pixel of the blend has had about this many samples.
	samplesPerPixel = 16
	// This is the one feature of taa.frag. A flash sets it too, so that preparing for one prepares for both.
	hasFaded shader.Features = 1
)

//go:embed taa.frag.spv
var code []byte

var program = pass.ScreenProgram(name, code, 6)

// formats are those of the blend's light and of its state.
var formats = [...]vk.Format{frame.HDRFormat, vk.FormatR32g32Uint}

// constants is the Blend block of taa.frag.
type constants struct {
	depthToDistance        mgl32.Vec4
	shadedSize, jitter     mgl32.Vec2
	cameraStep             float32
	hasHistory, hasBlended uint32
}

// blendSize is the larger of the sizes at which a view is shaded and shown.
func blendSize(v *frame.View) image.Point {
	return image.Pt(max(v.Shaded.Dx(), v.Area.Dx()), max(v.Shaded.Dy(), v.Area.Dy()))
}

// halton is an element of the low-discrepancy sequence of a base, from -0.5 to 0.5.
func halton(index, base uint32) float32 {
	sum, share := float32(0), float32(1)
	for ; index > 0; index /= base {
		share /= float32(base)
		sum += share * float32(index%base)
	}
	return sum - 0.5
}

// SetUp jitters a view that has the effect, and asks for what the blend needs. It comes before any pass is planned.
func SetUp(c *frame.Context, v *frame.View) {
	if !v.Look.TemporalAA {
		return
	}
	v.Size, v.WantsMotion = blendSize(v), true
	period := samplesPerPixel * v.Size.X * v.Size.Y / (v.Shaded.Dx() * v.Shaded.Dy())
	index := 1 + c.History(v).Frames%uint32(period)
	v.Jitter = mgl32.Vec2{halton(index, 2), halton(index, 3)}
	v.Constants.ToClip = v.Jittered(v.Constants.ToClip)
	// The thresholds that fade actors advance by nearly the golden ratio, which spreads them evenly over time.
	v.Constants.FadePattern[2] = float32(1+c.History(v).Frames%89*55%89) / 89
}

// A Pass replaces a view's light with the blend, and keeps a copy in the view's history.
type Pass struct{}

// On implements frame.Effect.
func (Pass) On(_ *frame.Context, v *frame.View) bool { return v.Look.TemporalAA }

// Plan implements frame.Pass.
func (p Pass) Plan(c *frame.Context, v *frame.View) (err error) {
	h, area := c.History(v), image.Rectangle{Max: blendSize(v)}
	if h == nil {
		return nil
	}
	var kept [2]graph.Resource
	for i, image := range [...]*resource.KeptImage{&h.Light, &h.State} {
		var shape gpu.ImageShape
		if p.On(c, v) {
			shape = gpu.ImageShape{Format: formats[i], Width: area.Dx(), Height: area.Dy(), Usage: vk.ImageUsageSampled | vk.ImageUsageTransferDst}
		}
		if kept[i], err = c.Keep(v, image, shape); err != nil {
			return err
		}
	}
	if !p.On(c, v) {
		return nil
	}

	nearest, light := c.Resources.Fallbacks.Nearest, c.Resolved(v, "resolved light", v.Color)
	s := pass.Screen{Name: name, Program: program, Area: area, Inputs: [pass.MaxInputs]pass.Input{
		{Image: light, Sampler: nearest},
		{Image: v.Depth, Sampler: nearest},
		{Image: v.Motion, Sampler: nearest},
		{Image: kept[0], Sampler: c.Resources.Fallbacks.Linear},
		{Image: kept[1], Sampler: nearest},
		{Image: cmp.Or(v.Opaque, light), Sampler: nearest},
	}}
	s.Features = shader.If(c.Scene.Actors.Appearances()&(scene.Flashing|scene.Faded) != 0, hasFaded)
	s.Target = graph.Target{Image: c.Graph.Transient("blended light", v.Shape(formats[0], 1)), Load: graph.Overwrite}
	s.Second = graph.Target{Image: c.Graph.Transient("blend state", v.Shape(formats[1], 1)), Load: graph.Overwrite}
	k := constants{depthToDistance: v.Constants.DepthToDistance, shadedSize: mgl32.Vec2{float32(v.Shaded.Dx()), float32(v.Shaded.Dy())}, jitter: v.Jitter}
	if v.Opaque != 0 {
		k.hasBlended = 1
	}
	if h.Light.Valid && h.State.Valid {
		k.hasHistory, k.cameraStep = 1, float32(c.CameraStep(v).Len())
	}
	c.DrawScreen(&s, vk.BytesOf(&k))
	c.Graph.Resolve(name, kept[0], s.Target.Image, area)
	c.Graph.Resolve(name, kept[1], s.Second.Image, area)
	v.Color, v.Drawn = s.Target.Image, area
	return nil
}
