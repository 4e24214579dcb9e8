package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// A figure is a model that can stand, walk and run.
type figure struct {
	model           model.Model
	idle, walk, run model.Clip
	size            float32  // brings the model to its size in metres
	spares          []string // nodes that are not drawn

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

// newActor makes an actor of the figure. A character's file holds all that it could carry, so the spares are hidden.
func (f *figure) newActor(scope vkmem.Scope) (actor.Actor, error) {
	a, err := actor.New(scope, f.model, mgl32.Ident4())
	for _, name := range f.spares {
		if joint, ok := f.model.Joint(name); ok && err == nil {
			a.SetVisibility(joint, actor.Hidden)
		}
	}
	return a, err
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
	w.at = w.at.Add(toFloat64(ahead(w.heading).Mul(w.speed * seconds)))
	w.seconds += float64(seconds)
	w.strides += float64(seconds / mix(float32(w.walk.Seconds()), float32(w.run.Seconds()), w.running()))
}

// show places and poses the actor, at a share of its full size.
func (w *walker) show(origin mgl64.Vec3, grown float32) {
	w.actor.SetTransform(placement(toFloat32(w.at.Sub(origin)), w.heading, w.size*grown))
	moving, running := ease(0, w.walkSpeed, w.speed), w.running()
	w.actor.Pose(
		actor.Track{Clip: w.idle, Seconds: w.seconds, Weight: 1 - moving, Loop: true},
		actor.Track{Clip: w.walk, Seconds: w.strides * w.walk.Seconds(), Weight: moving * (1 - running), Loop: true},
		actor.Track{Clip: w.run, Seconds: w.strides * w.run.Seconds(), Weight: moving * running, Loop: true},
	)
}
