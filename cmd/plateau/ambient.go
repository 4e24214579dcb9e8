package main

import (
	"errors"
	"flag"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
)

// ambientOptions are the flags for an even sky and for its occlusion.
type ambientOptions struct {
	radiance        *mgl32.Vec3
	occlusionRadius float32
}

func (a *ambientOptions) define(flags *flag.FlagSet) {
	flags.Func("ambient", "light with a sky of this linear radiance in every direction, as `r,g,b`; it replaces the default lighting", func(text string) error {
		if err := setPoint(&a.radiance)(text); err != nil || min(a.radiance[0], a.radiance[1], a.radiance[2]) >= 0 {
			return err
		}
		return errors.New("want 0 or more of each")
	})
	flags.Func("ao", "dim indirect light by the geometry within this many `metres`", func(text string) error {
		if err := numbers(text, &a.occlusionRadius); err != nil || a.occlusionRadius >= 0 {
			return err
		}
		return errors.New("want 0 or more")
	})
}

func (a *ambientOptions) apply(frame *render3d.Frame) {
	if a.radiance != nil {
		frame.Sky.Zenith, frame.Sky.Horizon, frame.Sky.Ground = *a.radiance, *a.radiance, *a.radiance
	}
	frame.Effects.AmbientOcclusion.Radius = a.occlusionRadius
}
