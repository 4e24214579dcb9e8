// Package scene keeps what is placed in a renderer's world: actors with their poses and attachments,
// the tree that culls them, layers, terrains, lamps, probes and decals. The game's calls write it, and
// draw lists read it.
package scene

import (
	"cmp"
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
)

// A Scene is one renderer's world.
type Scene struct {
	Resources *resource.Store
	Origin    mgl64.Vec3 // the sum of all shifts of the origin

	Actors           Actors
	Layers, Terrains table.Of[Layer]
	Lamps            Lamps
	Probes           Probes
	Decals           Decals
	Chunks           *ledger.Table
	Fills            cells.Stopping // of the layers and terrains that the current call has stopped
}

// Open opens the scene. It must be closed even if there is an error.
func (s *Scene) Open(resources *resource.Store, l *ledger.Ledger, sizes *[ledger.KindCount]table.Size) (err error) {
	s.Resources, resources.Observer = resources, s
	openLayers := func(t *table.Of[Layer], kind ledger.Kind) error {
		return t.Open(l, kind, sizes[kind], func(layer *Layer) {
			if layer.Source != nil {
				layer.Source.Free()
			}
		}, func(slot uint32, hidden bool) { t.Items[slot].Hidden = hidden })
	}
	s.Chunks, err = l.Open(ledger.Chunk, ledger.TableConfig{Initial: sizes[ledger.Chunk].Initial, Limit: sizes[ledger.Chunk].Limit})
	return errors.Join(
		err, openLayers(&s.Layers, ledger.Layer), openLayers(&s.Terrains, ledger.Terrain), s.openActors(l, sizes[ledger.Actor]),
		s.openLamps(l, sizes), s.openProbes(l, sizes), s.openDecals(l, sizes),
	)
}

// Close frees what the scene made for itself. The ledger must be closed.
func (s *Scene) Close(d *gpu.Device) {
	s.WaitForFills()
	d.Retire(&s.Actors.Rows.Buffer)
	s.closeProbes(d)
	// Handles keep the scene reachable, so its tables must go.
	s.Actors, s.Layers, s.Terrains = Actors{}, table.Of[Layer]{}, table.Of[Layer]{}
	s.Lamps, s.Decals = Lamps{}, Decals{}
}

// WaitForFills waits for the fills that the current call has stopped, but waits
// only briefly for one that ignores its context.
func (s *Scene) WaitForFills() { s.Fills.Wait(time.Second) }

// ModelResized implements resource.Observer.
func (s *Scene) ModelResized(m *resource.Model) {
	s.Actors.rings.ofModel.Each(m.Prototypes, s.fitPrototype)
}

// MaterialResized implements resource.Observer.
func (s *Scene) MaterialResized(m *resource.Material) {
	s.Actors.rings.ofMaterial.Each(m.Prototypes, s.fitPrototype)
	s.Actors.rings.withParts.Each(s.Actors.withParts, s.fitPrototype)
}

// Flush brings the poses, the bounds, and the device's copy of the actors up to date for a frame.
func (s *Scene) Flush() error {
	r := s.Resources
	if err := r.Flush(); err != nil {
		return err
	}
	if err := s.poseAll(); err != nil {
		return err
	}
	// Posing may have made an actor's copy of a material again, which retires its page.
	if err := r.FlushTable(); err != nil {
		return err
	}
	s.catchUpAll()
	s.Actors.updateBounds(&r.Workers)
	s.flushLamps()
	s.Probes.chargeImages()
	if err := s.Actors.Rows.Flush(r.Device, &r.Workers); err != nil {
		return err
	}
	return r.Poses.Flush(r.Device, &r.Workers)
}

// Trim frees the spare memory that the tables of actors and poses kept from a
// past peak.
func (s *Scene) Trim() error {
	s.trimActors()
	s.trimLamps()
	s.trimProbes()
	s.Resources.TrimDecalAtlas()
	return s.Resources.TrimPoses(func(move func(*offset.Range)) {
		a := &s.Actors
		for slot := range uint32(len(a.states)) {
			if !a.states[slot].live {
				continue
			}
			row, pose := &a.Rows.Host[slot], s.ModelOf(slot).Rest
			if x := a.extraOf(slot); x != nil {
				move(&x.pose)
				move(&x.params)
				move(&x.shared)
				row.Params, pose = uint32(x.params.Offset), cmp.Or(x.pose, pose)
			}
			row.Pose = uint32(pose.Offset)
			a.Rows.Mark(slot)
		}
	})
}

// ShiftOrigin moves the world's origin to the point by.
func (s *Scene) ShiftOrigin(by mgl32.Vec3) {
	for i, d := range by {
		s.Origin[i] += float64(d)
	}
	s.shiftLamps(by)
	s.shiftProbes(by)
	s.shiftDecals(by)
	s.shiftActors(by)
}
