package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// The fine volume has about this many probes, and the coarse one half as many. Tests lower these.
var (
	bounceProbes float32 = 1500
	bounces              = 8
)

// A model that is wider than this many times its height, such as a house on wide ground, gets a
// finer volume of that width where the camera is.
const bounceWidth = 3

// bakeBounce fills the model's bounds with probes, and bakes them by the frame's light.
func bakeBounce(r *render3d.Renderer, scope vkmem.Scope, subject actor.Actor, frame *render3d.Frame) error {
	least, most := subject.Bounds()
	extent := length(most.Sub(least))
	if !(extent > 1e-3 && extent < 1e8) {
		return nil
	}
	// Flat models get some height, and the tops of others some probes above them.
	most[1] += 0.02 * extent
	for _, i := range [...]int{0, 2} {
		if most[i]-least[i] < 0.02*extent {
			least[i], most[i] = least[i]-0.02*extent, most[i]+0.02*extent
		}
	}
	nearLeast, nearMost, width := least, most, bounceWidth*(most[1]-least[1])
	focus := frame.Camera.Position.Add(frame.Camera.Direction.Mul(0.25 * width / length(frame.Camera.Direction)))
	for _, i := range [...]int{0, 2} {
		if most[i]-least[i] > 1.25*width {
			nearLeast[i] = min(max(focus[i]-width/2, least[i]), most[i]-width)
			nearMost[i] = nearLeast[i] + width
		}
	}
	if err := addVolume(scope, nearLeast, nearMost, bounceProbes); err != nil {
		return err
	}
	if nearLeast != least || nearMost != most {
		if err := addVolume(scope, least, most, bounceProbes/2); err != nil {
			return err
		}
	}
	return r.FinishBakes(frame)
}

// addVolume starts to bake a volume with the finest spacing that a number of probes allows.
func addVolume(scope vkmem.Scope, least, most mgl32.Vec3, probes float32) error {
	size := most.Sub(least)
	spacing := length(size) / probes
	for (size[0]/spacing+0.5)*(size[1]/spacing+0.5)*(size[2]/spacing+0.5) > probes {
		spacing *= 1.02
	}
	volume, err := lighting.NewProbeVolume(scope, lighting.ProbeVolumeConfig{Name: "bounce", Min: least, Max: most, Spacing: spacing})
	if err != nil {
		return err
	}
	return volume.Bake(lighting.BakeConfig{Bounces: bounces})
}
