// Package actor places and poses models.
//
// An actor is a record from a pool, so making and releasing one is cheap and allocates nothing.
// Setters write a table on the host, and the next frame sends the rows that changed.
//
// On a stale handle, a method with an error result gives vkmem.ErrStale. Any
// other method does nothing and returns zero; the misuse is counted, or panics
// under the renderer's Debug. Calls belong to the goroutine that drives the
// renderer.
package actor

import (
	"fmt"
	"log/slog"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/rows"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/vkmem"
)

// An Actor is a handle to one placed model. The zero Actor refers to nothing.
type Actor struct{ sealedActor }

type sealedActor = seal.Box[ledger.Handle]

// New places a model, at rest. The actor keeps the model alive, and has the
// model's name in reports.
func New(scope vkmem.Scope, m model.Model, transform mgl32.Mat4) (Actor, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		slot, err := s.Resources.Models.Resolve(seal.Open(m))
		if err != nil {
			return ledger.Handle{}, err
		}
		return s.Scene.NewActor(seal.Open(scope), slot, &transform)
	})
	if err != nil {
		return Actor{}, fmt.Errorf("actor: %w", err)
	}
	return Actor{seal.Put(h)}, nil
}

func (a Actor) find() (*stage.Stage, uint32) { return stage.Find(seal.Get(a.sealedActor)) }

// SetTransform places the actor in the world or, while it is attached, relative
// to its joint. The transform may scale unevenly and may mirror; its last row
// is ignored. An actor whose transform is not finite is not drawn. Actors that
// are attached to it follow when they are next read or drawn, so moving every
// link of a chain takes constant time for each link.
func (a Actor) SetTransform(transform mgl32.Mat4) {
	if s, slot := a.find(); s != nil {
		s.Scene.Move(slot, []mgl32.Mat4{transform})
	}
}

// Teleport is SetTransform for a jump. In the next frame, the actor and those attached to it have no
// motion of their own, so that effects which follow motion draw no streak from the old place.
func (a Actor) Teleport(transform mgl32.Mat4) {
	if s, slot := a.find(); s != nil {
		s.Scene.Move(slot, []mgl32.Mat4{transform})
		s.Scene.Actors.MarkTeleport(slot)
	}
}

// SetTransforms is SetTransform for each actor and the transform at the same index, and is fastest
// with actors in the order that they were made.
// Whatever one slice has beyond the other's length is ignored.
func SetTransforms(actors []Actor, transforms []mgl32.Mat4) {
	actors = actors[:min(len(actors), len(transforms))]
	for len(actors) > 0 {
		// Scattered rows are seldom in the cache, so several are asked for before any is written.
		var runs [16]run
		found := 0
		for ; found < len(runs) && len(actors) > 0; found++ {
			length := runs[found].find(actors)
			runs[found].transforms, actors, transforms = transforms[:length], actors[length:], transforms[length:]
		}
		for i := range found {
			if r := &runs[i]; r.stage != nil {
				r.stage.Scene.Move(r.first, r.transforms)
			}
		}
	}
}

// A run is actors in consecutive slots, or one stale handle.
type run struct {
	stage      *stage.Stage
	first      uint32
	transforms []mgl32.Mat4
}

// find sets r to the run that a list starts with, and returns its length.
func (r *run) find(actors []Actor) (length int) {
	if r.stage, r.first = actors[0].find(); r.stage == nil {
		return 1
	}
	all := &r.stage.Scene.Actors
	rows.Prefetch(&all.Rows.Host[r.first])
	table, first := all.Table, r.first
	for length = 1; length < len(actors); length++ {
		if slot, ok := table.SlotOf(seal.Get(actors[length].sealedActor)); !ok || slot != first+uint32(length) {
			break
		}
	}
	return length
}

// Transform returns the actor's place in the world, as of the latest calls on
// it and on the actors that it is attached to. Its cost grows with the number
// of those that have moved since it was last read or drawn.
func (a Actor) Transform() mgl32.Mat4 {
	if s, slot := a.find(); s != nil {
		world := s.Scene.World(slot)
		return world.Mat4()
	}
	return mgl32.Mat4{}
}

// Bounds returns the corners of a box around the actor in the world, in its latest pose, hidden nodes
// included. Both are zero if it draws nothing.
func (a Actor) Bounds() (least, most mgl32.Vec3) {
	if s, slot := a.find(); s != nil {
		if box := s.Scene.BoxOf(slot); !box.Empty() {
			return box.Min, box.Max
		}
	}
	return least, most
}

// SetHidden hides the actor, or shows it again. Actors that are attached to it
// are not affected.
func (a Actor) SetHidden(hidden bool) {
	if s, slot := a.find(); s != nil {
		s.Scene.Actors.SetHidden(slot, hidden)
	}
}

// SetMask says which views draw the actor. A view draws it if their masks share
// a bit, so a mask of 0 hides it from all. The mask starts as 1.
func (a Actor) SetMask(mask uint32) {
	if s, slot := a.find(); s != nil {
		s.Scene.Actors.SetMask(slot, mask)
	}
}

// SetTint multiplies the actor's base colour and alpha by a linear colour. It starts as opaque white.
// The alpha does nothing on an opaque material: to fade an actor, use [Actor.SetOpacity].
func (a Actor) SetTint(tint mgl32.Vec4) {
	if s, slot := a.find(); s != nil {
		s.Scene.Actors.SetTint(slot, tint)
	}
}

// SetParams gives the actor four numbers for a game's own shader. They start as
// 0. If there is no memory for them, the next Render returns the error.
func (a Actor) SetParams(params mgl32.Vec4) {
	if s, slot := a.find(); s != nil {
		s.Device.Defer(s.Scene.SetParams(slot, params))
	}
}

// SetMaterial draws every part of the actor in one material, which the actor holds. The zero
// Material brings back the model's own.
func (a Actor) SetMaterial(material model.Material) error {
	return a.change("setting a material", func(s *stage.Stage, slot uint32) error {
		ref, err := table.RefOf(s.Resources.Materials.Table, seal.Open(material))
		if err == nil {
			s.Scene.SetActorMaterial(slot, ref)
		}
		return err
	})
}

// SetVariant draws the actor in one of its model's [model.Model.Variants]. The empty name brings back the
// parts' own materials. Actors in the same variant are drawn together. A material from SetMaterial covers any variant.
func (a Actor) SetVariant(name string) error {
	return a.change("setting a variant", func(s *stage.Stage, slot uint32) error { return s.Scene.SetVariant(slot, name) })
}

func (a Actor) change(doing string, change func(*stage.Stage, uint32) error) error {
	if err := stage.Change(seal.Open(a), change); err != nil {
		return fmt.Errorf("actor: %s: %w", doing, err)
	}
	return nil
}

// AppendLights appends the lights in the model's file to a frame's list, where the actor's latest
// pose and transform put them, with its mask and the values that its clips give them. A hidden actor
// has none, and nor does a hidden node.
func (a Actor) AppendLights(lights []model.Light) []model.Light {
	s, slot := a.find()
	if s == nil || s.Scene.Actors.Keys[slot].Mask == 0 {
		return lights
	}
	m := s.Scene.ModelOf(slot)
	for i := range m.Lights {
		l, shown := m.Light(s.Scene.PoseOf(slot), i)
		if !shown {
			continue
		}
		at := a.JointTransform(model.Joint(m.NodeJoint(l.Node)))
		lights = append(lights, model.Light{
			Kind: model.LightKind(l.Kind), Position: at.Col(3).Vec3(), Direction: at.Col(2).Vec3().Mul(-1),
			Color: l.Color, Intensity: l.Intensity, Range: l.Range, Mask: s.Scene.Actors.Keys[slot].Mask,
			InnerDegrees: mgl32.RadToDeg(l.InnerRadians), OuterDegrees: mgl32.RadToDeg(l.OuterRadians),
		})
	}
	return lights
}

// Valid reports whether the handle has been made and not yet released.
func (a Actor) Valid() bool { return seal.Open(a).Valid() }

// String gives the kind and its model's name, as in `actor "knight"`. It is safe on any handle and goroutine.
func (a Actor) String() string { return seal.Open(a).Describe("actor") }

// LogValue makes package slog log the text of String.
func (a Actor) LogValue() slog.Value { return slog.StringValue(a.String()) }

// Release takes the actor off the stage and frees its record for the next New.
// Actors that are attached to it stay where they are in the world. Its model is
// freed once nothing else uses it. Releasing a zero or stale Actor does
// nothing.
func (a Actor) Release() { seal.Open(a).Release() }
