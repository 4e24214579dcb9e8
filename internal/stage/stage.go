// Package stage holds the tables of everything that a renderer can draw. The game's calls write
// them, and the passes read them.
//
// Each table is indexed by the slots of a ledger book. A reference from one record to another is a
// slot that it holds. A table's Items move when it grows, so a pointer into one does not outlive a
// call that can create a record of that kind.
package stage

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/plateau/plateau/internal/cells"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
)

// A Pool says how many records are made in advance, and how many there may be.
type Pool struct{ Initial, Limit int }

// Config configures a stage and its device. Fields are literal unless they say otherwise.
type Config struct {
	Device              gpu.Config
	Ledger              ledger.Options
	Pools               [ledger.KindCount]Pool
	UploadBytesPerFrame int64
	Anisotropy          int // 0 for what suits the device
}

// A Table is a book with an item for each slot.
type Table[T any] struct {
	*ledger.Book
	Items []T
}

// A Stage is one renderer's resources.
type Stage struct {
	Device *gpu.Device
	Ledger *ledger.Ledger
	Origin mgl64.Vec3 // the sum of all shifts of the origin

	Textures         Table[Texture]
	Environments     Table[Environment]
	Meshes           Table[Mesh]
	Materials        Table[Material]
	Shaders          Table[*Program]
	Models           Table[Model]
	Layers, Terrains Table[Layer]
	Chunks           *ledger.Book
	Fills            cells.Stopping // of the layers and terrains that the current call has stopped
	Actors           Actors
	Poses            Poses
	Shared           Shared

	// BlendedMaterials counts the live materials that blend, and so need a half-float target.
	BlendedMaterials int

	// Trimming, if set, lets the passes give their own spare memory back.
	Trimming func()

	config     Config
	uploads    uploads
	crew       crew
	reshaped   Ref      // the models whose meshes or materials have changed their bounds
	unfinished []uint32 // textures whose update failed part of the way
}

// Open opens a device, and a stage on it. On failure nothing is left behind.
func Open(config Config) (*Stage, error) {
	s := &Stage{config: config}
	config.Device.Allocating = func() error {
		if s.Ledger == nil {
			return nil
		}
		return s.Ledger.Allocating()
	}
	s.config.Device = gpu.Config{}
	var err error
	if s.Device, err = gpu.Open(config.Device); err != nil {
		return nil, err
	}
	// Lavapipe's filter has no bound on its work: tiled ground seen edge-on takes it minutes a frame.
	if config.Anisotropy == 0 && s.Device.Info.Type != "software" {
		s.config.Anisotropy = 8
	}
	s.config.Anisotropy = max(s.config.Anisotropy, 1)
	s.Ledger = ledger.New(s, config.Ledger)
	s.Device.VK.EnterPool()
	defer s.Device.VK.LeavePool()
	for _, step := range []func() error{s.openBooks, s.openPoses, s.openActors, s.openShared} {
		if err := step(); err != nil {
			_ = s.Close(nil) // the first failure is the one to report
			return nil, err
		}
	}
	return s, nil
}

func open[T any](s *Stage, t *Table[T], kind ledger.Kind, free func(*T), hide func(slot uint32, hidden bool)) (err error) {
	pool := s.config.Pools[kind]
	t.Book, err = s.Ledger.Open(kind, ledger.Keeper{
		Initial: pool.Initial, Limit: pool.Limit, Hide: hide,
		Resize: func(capacity int) error {
			t.Items = resized(t.Items, capacity)
			return nil
		},
		Free: func(slot uint32) {
			free(&t.Items[slot])
			clear(t.Items[slot : slot+1])
		},
	})
	return err
}

func (s *Stage) openBooks() error {
	freeLayer := func(l *Layer) {
		if l.Source != nil {
			l.Source.Free()
		}
	}
	hide := func(t *Table[Layer]) func(uint32, bool) {
		return func(slot uint32, hidden bool) { t.Items[slot].Hidden = hidden }
	}
	var chunks error
	s.Chunks, chunks = s.Ledger.Open(ledger.Chunk, ledger.Keeper{Initial: s.config.Pools[ledger.Chunk].Initial, Limit: s.config.Pools[ledger.Chunk].Limit})
	return errors.Join(
		chunks,
		open(s, &s.Textures, ledger.Texture, s.freeTexture, nil),
		open(s, &s.Environments, ledger.Environment, func(e *Environment) { s.Device.RetireImage(&e.Image) }, nil),
		open(s, &s.Meshes, ledger.Mesh, s.freeMesh, nil),
		open(s, &s.Materials, ledger.Material, s.freeMaterial, nil),
		open(s, &s.Shaders, ledger.Shader, func(p **Program) { s.FreeProgram(*p) }, nil),
		open(s, &s.Models, ledger.Model, s.freeModel, nil),
		open(s, &s.Layers, ledger.Layer, freeLayer, hide(&s.Layers)),
		open(s, &s.Terrains, ledger.Terrain, freeLayer, hide(&s.Terrains)),
	)
}

// Close frees every record, calls above for the caller to free what it made on the device, and
// closes the device. It reports what was never released.
func (s *Stage) Close(above func()) error {
	d := s.Device
	d.VK.EnterPool()
	defer d.VK.LeavePool()
	d.Quiesce()
	leaked := s.Ledger.Close()
	s.Fills.Wait(fillPatience)
	if above != nil {
		above()
	}
	s.crew.stop()
	d.Retire(&s.Actors.Rows.Buffer)
	d.Retire(&s.Poses.Buffer)
	s.closeShared()
	// Handles keep the stage reachable, so its tables must go too.
	s.Textures, s.Environments, s.Meshes, s.Materials = Table[Texture]{}, Table[Environment]{}, Table[Mesh]{}, Table[Material]{}
	s.Shaders, s.Models, s.Layers, s.Terrains = Table[*Program]{}, Table[Model]{}, Table[Layer]{}, Table[Layer]{}
	s.Actors, s.Poses, s.Shared, s.uploads, s.Trimming = Actors{}, Poses{}, Shared{}, uploads{}, nil
	return errors.Join(leaked, d.Close())
}

// Poll keeps uploads and retirement moving between frames, and waits for fills that were stopped.
func (s *Stage) Poll() {
	s.Fills.Wait(fillPatience)
	s.uploadWithoutFrames()
	s.Device.Poll()
}

// ReadMeters reads the device's meters.
func (s *Stage) ReadMeters(m *meter.Device) { s.Device.ReadMeters(m) }

// Settle sends everything that is pending and waits until the meters show only what is alive.
func (s *Stage) Settle() error {
	s.Device.VK.EnterPool()
	defer s.Device.VK.LeavePool()
	if err := s.finishUploads(s.uploads.issued()); err != nil {
		return err
	}
	if err := s.Device.Settle(); err != nil {
		return err
	}
	return s.Device.Err()
}

// Trim gives spare memory back.
func (s *Stage) Trim() error {
	s.Device.VK.EnterPool()
	defer s.Device.VK.LeavePool()
	if s.Trimming != nil {
		s.Trimming()
	}
	s.trimActors()
	s.uploads.jobs = append([]upload(nil), s.uploads.jobs...)
	return errors.Join(s.trimPoses(), s.Device.Trim())
}

// Flush brings the device's copy of the tables up to date for a frame.
func (s *Stage) Flush() error {
	if err := s.upload(s.config.UploadBytesPerFrame); err != nil {
		return err
	}
	if err := s.mendTextures(); err != nil {
		return err
	}
	s.Reshape()
	s.poseAll()
	s.catchUpAll()
	s.Actors.fileChanged(&s.crew)
	if err := s.Actors.Rows.flush(s.Device, &s.crew); err != nil {
		return err
	}
	return s.Poses.flush(s.Device, &s.crew)
}
