package main

import (
	"cmp"
)

func resizeOutput(s *fixture) (round, error) {
	const sizes = 97
	s.renderer.SetSamples(4)
	_, err := s.placeSign()
	n := 0
	return func() error {
		// Lavapipe 26 keeps C heap for each size of image that it has seen, so the warm-up visits them all.
		n = (n + 1) % sizes
		return cmp.Or(s.renderer.Resize(1+n, 1+n*n%59), s.draw(), s.renderer.Resize(sidePixels, sidePixels), s.draw())
	}, err
}
