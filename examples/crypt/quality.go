package main

import "github.com/plateau/plateau/render3d"

// quality is how much is drawn. A small picture cannot show fine detail, so it is given less.
type quality struct {
	samples       int
	scale         float32 // of the picture that is shaded
	occlusion     float32 // the radius of ambient occlusion, in metres
	textureSide   int
	probeSpacing  float32 // in metres
	lampAtlasSide int
}

func qualityFor(heightPixels int) quality {
	switch {
	case heightPixels < 150:
		return quality{1, 1, 0, 128, 7, 512}
	case heightPixels < 600:
		return quality{4, 1, 0.9, 256, 3, 1024}
	}
	return quality{4, 1, 0.9, 512, 1.5, 2048}
}

// forDevice lowers the quality on a software device, where each pixel and each probe is dear.
func (q quality) forDevice(device render3d.DeviceType, o options) quality {
	if device == render3d.SoftwareDevice {
		shadedRows := float32(216)
		if o.headless {
			shadedRows = 108 // Nobody sees these frames.
		}
		q.samples, q.occlusion = 1, 0
		q.scale, q.probeSpacing = min(shadedRows/float32(o.size.Y), 1), max(q.probeSpacing, 3)
	}
	return q
}
