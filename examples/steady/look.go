package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/tex"
)

func changeLooks(s *fixture) (round, error) {
	warm := tex.PaintLUT(5, func(c mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{c[0], 0.9 * c[1], 0.7 * c[2]} })
	inset, n := &render3d.Look{ExposureStops: s.frame.ExposureStops + 1, ToneMap: render3d.AgX, Samples: 1, RenderScale: 0.5}, 0
	_, err := s.placeSign()
	return func() error {
		lut, err := tex.NewLUT(s.scope, "warm", warm)
		if err != nil {
			return err
		}
		defer lut.Release()
		n++
		share := float32(n%4) / 4 // Every effect of the first view is off in every fourth round.
		s.frame.Effects = render3d.Effects{Bloom: share, Vignette: share, Dither: share > 0, Grading: render3d.Grading{Next: lut, Mix: share}}
		inset.Effects = render3d.Effects{Bloom: 1 - share, Grading: render3d.Grading{LUT: lut}}
		s.frame.Views = append(s.frame.Views[:0],
			render3d.View{Camera: s.frame.Camera},
			render3d.View{Camera: s.frame.Camera, Look: inset, Area: image.Rect(0, 0, 1+n%sidePixels, sidePixels/2)})
		return s.draw()
	}, err
}
