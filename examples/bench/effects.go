package main

import (
	_ "embed"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

//go:embed haze.frag.spv
var hazeSPIRV []byte

// effects copy one setting each, from a frame that has them all.
var effects = map[string]func(f, all *render3d.Frame){
	"none":     func(_, _ *render3d.Frame) {},
	"agx":      func(f, all *render3d.Frame) { f.ToneMap = all.ToneMap },
	"vignette": func(f, all *render3d.Frame) { f.Effects.Vignette = all.Effects.Vignette },
	"dither":   func(f, all *render3d.Frame) { f.Effects.Dither = all.Effects.Dither },
	"grading":  func(f, all *render3d.Frame) { f.Effects.Grading = all.Effects.Grading },
	"bloom":    func(f, all *render3d.Frame) { f.Effects.Bloom = all.Effects.Bloom },
	"exposure": func(f, all *render3d.Frame) { f.Effects.AutoExposure = all.Effects.AutoExposure },
	"taa":      func(f, all *render3d.Frame) { f.Effects.TemporalAA = all.Effects.TemporalAA },
	"ao":       func(f, all *render3d.Frame) { f.Effects.AmbientOcclusion = all.Effects.AmbientOcclusion },
	"pass":     func(f, all *render3d.Frame) { f.Effects.Passes = all.Effects.Passes },
	"all":      func(f, all *render3d.Frame) { f.ToneMap, f.Effects = all.ToneMap, all.Effects },
}

func init() {
	for name, turnOn := range effects {
		scenes["effect-"+name] = scene{actors: 520, frames: 5, size: image.Pt(1920, 1080), build: func(r *render3d.Renderer, scope vkmem.Scope, count int, frame *render3d.Frame) (func(int) error, error) {
			all, err := withAllEffects(scope)
			if err != nil {
				return nil, err
			}
			frame.History = all.History
			turnOn(frame, &all)
			return buildMoving(r, scope, count, frame)
		}}
	}
}

func withAllEffects(scope vkmem.Scope) (render3d.Frame, error) {
	warm, noLUT := tex.NewLUT(scope, "warm", tex.PaintLUT(33, func(c mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{c[0], 0.95 * c[1], 0.8 * c[2]} }))
	haze, noShader := render3d.NewPassShader(scope, "haze", hazeSPIRV)
	history, noHistory := render3d.NewHistory(scope, "view")
	return render3d.Frame{ToneMap: render3d.AgX, History: history, Effects: render3d.Effects{
		Bloom: 0.04, Vignette: 0.3, Dither: true, Grading: render3d.Grading{LUT: warm}, TemporalAA: true,
		AutoExposure:     render3d.AutoExposure{MinStops: -1, MaxStops: 1},
		AmbientOcclusion: render3d.AmbientOcclusion{Radius: 1},
		Passes:           []render3d.Pass{{Shader: haze, Params: [8]mgl32.Vec4{{0.1, 0.12, 0.15, 1}}}},
	}}, errors.Join(noLUT, noShader, noHistory)
}
