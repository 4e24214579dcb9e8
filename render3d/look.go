package render3d

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/tex"
)

// A Look says how a view's light becomes its picture. A view that has one takes nothing from the
// frame's, so start from [Frame.Look] to change only a part.
type Look struct {
	ExposureStops float32 // as [Frame.ExposureStops]
	ToneMap       ToneMap
	Samples       int     // for MSAA, rounded down to what the device has; 0 for the renderer's
	RenderScale   float32 // from 0.1 to 4; 0 for the renderer's on the output, and for 1 in a texture
	Effects       Effects
}

// Look returns the look of the views that have none of their own.
func (f *Frame) Look() Look {
	return Look{ExposureStops: f.ExposureStops, ToneMap: f.ToneMap, Effects: f.Effects}
}

// ToneMap says how light is fitted to the display.
type ToneMap uint8

// The tone maps.
const (
	Neutral   ToneMap = iota // Khronos PBR Neutral, which keeps base colours true
	ACES                     // filmic
	NoToneMap                // clamps
	AgX                      // filmic; bright colours fade to white and keep their hue
)

// Effects work on a view's picture. Each is off, and costs nothing, at its zero value.
type Effects struct {
	// Bloom is the share of every pixel's light, from 0 to 1, that is spread around it before the tone
	// map. The total is kept, and there is no threshold. About 0.04 makes lamps glow.
	Bloom float32

	// Vignette is the share of their light, from 0 to 1, that the view's corners lose.
	Vignette float32
	Grading  Grading
	// Dither adds a fixed noise of about one level, so that smooth gradients show no bands.
	Dither bool

	// Passes are the game's own. Those on each side of the tone map run in this order.
	Passes []Pass

	// TemporalAA smooths edges and glitter by blending each frame with those before it, and scales up
	// from a scale below 1. It needs the view's [History], and makes more than one sample needless.
	TemporalAA bool
	// AutoExposure needs the view's [History].
	AutoExposure AutoExposure

	AmbientOcclusion AmbientOcclusion
}

// AmbientOcclusion dims the indirect light of opaque surfaces by what the view shows near them. The sun,
// lights and emission are not dimmed. What blends neither dims nor is dimmed.
type AmbientOcclusion struct {
	Radius float32 // in metres, within which things hide the light; it is off at 0
}

// AutoExposure adds stops to a view's exposure, so that its mean light is a middle grey. It follows
// [Frame.Seconds], and is immediate in the first frame and after [History.Cut].
type AutoExposure struct {
	MinStops, MaxStops float32 // what it may add, from -16 to 16; it is off while both are 0
	// UpSpeed is how fast it brightens the picture and DownSpeed how fast it dims it, in stops a second; 0 means 1 and 3.
	UpSpeed, DownSpeed float32
}

func (a AutoExposure) translate() (frame.AutoExposure, error) {
	const most = 16
	switch {
	case !(-most <= a.MinStops && a.MinStops <= a.MaxStops && a.MaxStops <= most):
		return frame.AutoExposure{}, fmt.Errorf("automatic exposure has bounds of %g and %g stops, which are not finite or not in order from %d to %d", a.MinStops, a.MaxStops, -most, most)
	case !finite(a.UpSpeed, a.DownSpeed) || min(a.UpSpeed, a.DownSpeed) < 0:
		return frame.AutoExposure{}, fmt.Errorf("automatic exposure has speeds of %g and %g, which are not finite or are negative", a.UpSpeed, a.DownSpeed)
	case a.MinStops == 0 && a.MaxStops == 0:
		return frame.AutoExposure{}, nil
	}
	return frame.AutoExposure{MinStops: a.MinStops, MaxStops: a.MaxStops, UpSpeed: cmp.Or(a.UpSpeed, 1), DownSpeed: cmp.Or(a.DownSpeed, 3)}, nil
}

// Grading changes a view's sRGB-encoded colours after the tone map, its background included.
// A zero LUT leaves colours as they are.
type Grading struct {
	LUT  tex.LUT
	Next tex.LUT // what a change of mood leads to
	Mix  float32 // from 0, for LUT alone, to 1, for Next alone
}

func clampScale(scale float32) float32 { return min(max(scale, 0.1), 4) }

func exposureOf(stops float32) float32 { return float32(math.Exp2(float64(stops))) }

// translateLook checks a look of the frame f, and writes it as the passes take it.
func (r *Renderer) translateLook(l *Look, f *Frame, view *frame.View) (err error) {
	if l.ToneMap > AgX {
		return fmt.Errorf("there is no tone map %d", l.ToneMap)
	}
	e, settings, out := &l.Effects, &r.passes.Settings, &view.Look
	*out = frame.Look{
		Gain:    exposureOf(l.ExposureStops - f.ExposureStops),
		ToneMap: [...]frame.ToneMap{Neutral: frame.Neutral, ACES: frame.ACES, NoToneMap: frame.Clamp, AgX: frame.AgX}[l.ToneMap],
		Scale:   1,
		Bloom:   e.Bloom, Vignette: e.Vignette, Dither: e.Dither,
		TemporalAA: e.TemporalAA,
	}
	if out.AutoExposure, err = e.AutoExposure.translate(); err != nil {
		return err
	}
	if out.AmbientOcclusion = frame.AmbientOcclusion(e.AmbientOcclusion); !finite(e.AmbientOcclusion.Radius) || e.AmbientOcclusion.Radius < 0 {
		return fmt.Errorf("ambient occlusion has a radius of %g, which is not finite or is negative", e.AmbientOcclusion.Radius)
	}
	if l.ExposureStops == f.ExposureStops {
		out.Gain = 1 // An exposure of minus infinity is darkness, and the difference of two is not a number.
	}
	if !finite(out.Gain, out.Gain*r.frame.Exposure, l.RenderScale) {
		return errors.New("the exposure or the scale is not finite")
	}
	view.Samples = r.stage.Device.Caps.Samples(cmp.Or(l.Samples, settings.Samples))
	if l.RenderScale != 0 {
		out.Scale = clampScale(l.RenderScale)
	} else if view.Target == 0 {
		out.Scale = settings.Scale
	}
	if err := cmp.Or(checkShare("bloom", e.Bloom), checkShare("vignette", e.Vignette), checkShare("grading's mix", e.Grading.Mix)); err != nil {
		return err
	}
	for i, lut := range [...]tex.LUT{e.Grading.LUT, e.Grading.Next} {
		ref, err := table.RefOf(r.stage.Resources.Textures.Table, seal.Open(lut))
		if err != nil {
			return fmt.Errorf("grading: %w", err)
		}
		if weight := [...]float32{1 - e.Grading.Mix, e.Grading.Mix}[i]; ref != 0 && weight > 0 {
			out.Grades[i] = frame.Grade{LUT: ref, Weight: weight}
		}
	}
	return r.translatePasses(e.Passes, view)
}

func checkShare(name string, share float32) error {
	if share >= 0 && share <= 1 {
		return nil
	}
	return fmt.Errorf("the %s is %g, which is not finite or not from 0 to 1", name, share)
}
