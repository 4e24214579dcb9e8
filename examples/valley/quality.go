package main

import "github.com/plateau/plateau/render3d"

// quality is how much is drawn. A small picture cannot show fine detail, so it is given less.
type quality struct {
	samples             int
	shadows             render3d.Shadows
	skySide             int     // of the painted environments
	groundQuads         int     // along a cell's side
	groundDetail        float32 // see [stream.TerrainConfig.Detail]
	groundReach         float32 // in metres
	reach               float32 // scales the distances at which plants coarsen and end
	effects, temporalAA bool
}

func qualityFor(heightPixels int) quality {
	switch {
	case heightPixels < 100:
		return quality{1, render3d.Shadows{Distance: 20, Cascades: 1, Resolution: 128}, 32, 4, 1, 500, 0.2, false, false}
	case heightPixels < 300:
		return quality{1, render3d.Shadows{Distance: 40, Cascades: 2, Resolution: 512}, 64, 8, 1.5, 1600, 0.55, true, false}
	case heightPixels < 600:
		return quality{4, render3d.Shadows{Distance: 70, Cascades: 2, Resolution: 1024}, 128, 16, 1.5, 2400, 0.8, true, false}
	}
	return quality{1, render3d.Shadows{Distance: 120, Cascades: 3, Resolution: 2048}, 256, 16, 2, 2400, 1, true, true}
}
