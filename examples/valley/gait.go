package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
)

// A figure is a model that can stand, walk and run.
type figure struct {
	model           model.Model
	idle, walk, run model.Clip
	size            float32  // brings the model to its size in metres
	spares          []string // joints whose meshes are not to be shown

	walkSpeed, runSpeed float32 // in m/s, at which its clips play at their own rates
}

func (f *figure) findClips(idle, walk, run string) error {
	names := [...]string{idle, walk, run}
	for i, clip := range [...]*model.Clip{&f.idle, &f.walk, &f.run} {
		var ok bool
		if *clip, ok = f.model.Clip(names[i]); !ok {
			return fmt.Errorf("%s has no clip %q", f.model.Name(), names[i])
		}
	}
	return nil
}

// A walker is an actor of a figure, somewhere in the world.
type walker struct {
	*figure
	actor   actor.Actor
	at      mgl64.Vec3
	heading float32 // in radians, clockwise from -Z as seen from above
	speed   float32 // in m/s
	strides float64 // walking and running share this phase, so that a blend of them keeps in step
	seconds float64
}

// ahead is the level direction of a heading.
func ahead(heading float32) vec { return vec{sin(heading), 0, -cos(heading)} }

func headingOf(x, z float64) float32 { return float32(math.Atan2(x, -z)) }

// steer turns towards a heading the short way round, and comes up to a speed.
func (w *walker) steer(heading, speed, perSecond, seconds float32) {
	share := 1 - float32(math.Exp(float64(-perSecond*seconds)))
	w.heading += share * float32(math.Remainder(float64(heading-w.heading), 2*math.Pi))
	w.speed = mix(w.speed, speed, share)
}

func (w *walker) running() float32 { return ease(w.walkSpeed, w.runSpeed, w.speed) }

// advance moves the walker over the ground, and leaves its height to the
// caller.
func (w *walker) advance(seconds float32) {
	w.at = w.at.Add(wide(ahead(w.heading).Mul(w.speed * seconds)))
	w.seconds += float64(seconds)
	w.strides += float64(seconds / mix(float32(w.walk.Seconds()), float32(w.run.Seconds()), w.running()))
}

// show places and poses the actor, at a share of its full size.
func (w *walker) show(origin mgl64.Vec3, grown float32) {
	w.actor.SetTransform(placement(narrow(w.at.Sub(origin)), w.heading, w.size*grown))
	moving, running := ease(0, w.walkSpeed, w.speed), w.running()
	w.actor.Pose(
		actor.Track{Clip: w.idle, Seconds: w.seconds, Weight: 1 - moving, Loop: true},
		actor.Track{Clip: w.walk, Seconds: w.strides * w.walk.Seconds(), Weight: moving * (1 - running), Loop: true},
		actor.Track{Clip: w.run, Seconds: w.strides * w.run.Seconds(), Weight: moving * running, Loop: true},
	)
}

// placement stands a model that faces +Z at a position, facing along a heading.
func placement(at vec, heading, size float32) mgl32.Mat4 {
	return mgl32.Translate3D(at.Elem()).Mul4(mgl32.HomogRotate3DY(math.Pi - heading)).Mul4(mgl32.Scale3D(size, size, size))
}

func wide(v vec) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) vec { return vec{float32(v[0]), float32(v[1]), float32(v[2])} }
