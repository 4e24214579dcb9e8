// Package resource keeps a renderer's textures, environments, meshes, materials, shaders and models.
//
// Each is reached by its slot, and a reference from one record to another is a slot that it holds.
// So a resource's memory can move, and its users follow.
package resource

import (
	"errors"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/occluder"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/workers"
)

// Config configures a store. A zero field means zero, not a default.
type Config struct {
	Sizes               [ledger.KindCount]table.Size
	UploadBytesPerFrame int64
	TextureBudgetBytes  int64 // for streamed textures
	Anisotropy          int
	DecalAtlasSide      int // a power of two
}

// A Store is one renderer's resources.
type Store struct {
	Device    *gpu.Device
	Pipelines *pipeline.Library
	Workers   workers.Pool
	Observer  Observer

	Textures     table.Of[Texture]
	Environments table.Of[Environment]
	Meshes       table.Of[Mesh]
	Materials    table.Of[Material]
	Shaders      table.Of[*pipeline.Program]
	TextureSets  table.Of[TextureSet]
	Models       table.Of[Model]
	Readbacks    table.Of[Readback]
	Histories    table.Of[History]
	Poses        Poses
	Fallbacks    Fallbacks
	Table        MaterialTable
	DecalAtlas   DecalAtlas

	// Version rises whenever something changes that draw lists may have kept.
	Version uint64
	// TextureUpdates counts the changes of texels and of masked materials' values, which only kept shadows need to know of.
	TextureUpdates uint64

	// These count the live materials that need a half-float target, and those that need a copy of the opaque scene.
	BlendedMaterials, MaterialsReadingBehind int
	// TransmissiveMaterials counts those that need a half-float target, and a copy of the opaque scene with mips.
	TransmissiveMaterials int
	// ExactMaterials counts those that can mark a colour for the tone map to leave alone.
	ExactMaterials int
	// MaterialsWritingDepth counts those whose shader can show a surface in front of what hides it.
	MaterialsWritingDepth int
	// StreamedMasks counts those that mask, and have a streamed texture.
	StreamedMasks int
	// V1Materials counts those whose shader needs a view's set of version 1.
	V1Materials int

	config     Config
	passes     pass.Builder // plans the passes that run when a resource is made or changed
	uploads    uploads
	streams    streams
	reshaped   table.Ref   // the models whose meshes or materials have changed their bounds
	unfinished table.Ref   // the textures that need work before they are drawn
	replaced   []gpu.Image // the old images of textures that have moved

	valueEpoch uint64 // It counts the barriers that SetValues has placed.

	occluderBytes  int
	spareOccluders occluder.Spares
	spareSpecs     []*MaterialSpec
}

// Open opens the store. It must be closed even if there is an error.
func (s *Store) Open(d *gpu.Device, l *ledger.Ledger, config Config) error {
	s.Device, s.Pipelines, s.config = d, pipeline.NewLibrary(d), config
	s.passes.Device, s.passes.Pipelines = d, s.Pipelines
	s.Workers.Clock = &d.Clock
	sizes := &config.Sizes
	err := errors.Join(
		s.Textures.Open(l, ledger.Texture, sizes[ledger.Texture], s.freeTexture, nil),
		s.Environments.Open(l, ledger.Environment, sizes[ledger.Environment], func(e *Environment) { d.RetireImage(&e.Image) }, nil),
		s.Meshes.Open(l, ledger.Mesh, sizes[ledger.Mesh], s.freeMesh, nil),
		s.Materials.Open(l, ledger.Material, sizes[ledger.Material], s.freeMaterial, nil),
		s.Shaders.Open(l, ledger.Shader, sizes[ledger.Shader], func(p **pipeline.Program) { s.Pipelines.Free(*p) }, nil),
		s.Models.Open(l, ledger.Model, sizes[ledger.Model], s.freeModel, nil),
		s.TextureSets.Open(l, ledger.TextureSet, sizes[ledger.TextureSet], func(*TextureSet) {}, nil),
		s.Histories.Open(l, ledger.History, sizes[ledger.History], s.freeHistory, nil),
		s.Readbacks.Open(l, ledger.Readback, sizes[ledger.Readback], s.FreeReadback, nil),
	)
	if err == nil {
		err = s.Poses.open(d)
	}
	if err == nil {
		err = s.Fallbacks.open(d, s.Pipelines)
	}
	if err == nil {
		err = s.openTable()
	}
	d.PinBlocks()
	return err
}

// NextVersion raises the store's version, and returns it.
func (s *Store) NextVersion() uint64 {
	s.Version++
	return s.Version
}

// Close frees what the store made for itself. The ledger must be closed, and
// the device idle.
func (s *Store) Close() {
	s.Workers.Stop()
	s.closeStreams()
	_ = s.followMoves() // No material is left, so this only retires images, which cannot fail.
	s.Device.Retire(&s.Poses.Buffer)
	s.Device.RetireImage(&s.DecalAtlas.Image)
	s.closeTable()
	s.Fallbacks.close(s.Device)
	s.Pipelines.Close()
	*s = Store{Device: s.Device} // Handles keep the store reachable, so its tables must go.
}

// Flush records a frame's budget of uploads, and leaves every resource that is ready fit to be drawn.
func (s *Store) Flush() error {
	if err := s.upload(s.config.UploadBytesPerFrame); err != nil {
		return err
	}
	if err := s.stream(); err != nil {
		return err
	}
	if err := s.finishTextures(); err != nil {
		return err
	}
	s.Reshape()
	if err := s.followMoves(); err != nil {
		return err
	}
	return s.FlushTable()
}

// Settle builds every pipeline and records every upload that is pending, and settles streaming.
func (s *Store) Settle() error {
	if err := s.Pipelines.Wait(); err != nil {
		return err
	}
	s.TrimDecalAtlas()
	if err := s.finishUploads(s.uploads.issued()); err != nil {
		return err
	}
	if err := s.settleStreams(); err != nil {
		return err
	}
	return s.Flush()
}

// Trim frees the spare memory that the store's own lists kept from a past peak.
func (s *Store) Trim() error {
	s.spareOccluders, s.spareSpecs = occluder.Spares{}, nil
	err := s.followMoves()
	s.uploads.jobs, s.replaced = append([]upload(nil), s.uploads.jobs...), append([]gpu.Image(nil), s.replaced...)
	s.passes.Trim()
	s.trimReadbacks()
	s.trimStreams()
	return err
}
