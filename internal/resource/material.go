package resource

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/vk"
)

// A material is given glTF's maps, then a game's own textures, then its arrays.
const (
	FirstCustomTexture = asset.MapCount
	FirstArrayTexture  = FirstCustomTexture + 4
	TextureCount       = FirstArrayTexture + 2
)

// Its set has slots for the core maps, the game's textures and the arrays.
const (
	firstCustomSlot = asset.CoreMapCount
	firstArraySlot  = firstCustomSlot + 4
	slotCount       = firstArraySlot + 2
)

// Traits are what a material asks of the passes.
type Traits struct {
	Order       int     // lower is drawn first
	Padding     float32 // how far its shader may move a vertex
	ReadsBehind bool
	NoShadow    bool
	CullFront   bool
}

// A MaterialSpec says what material to make. Its maps' Image fields are not read.
type MaterialSpec struct {
	asset.Material
	Traits
	Textures    [TextureCount]table.Ref
	MapSamplers bool // the maps say how they are sampled, in place of their textures
	Shader      table.Ref
	Terrain     bool
	Exact       bool // no fog or tone map changes its colour
	Params      [8]mgl32.Vec4
	Bindings    []modeldata.Binding // the factors that clips can drive
}

// sampler says how t is sampled as the material's texture i.
func (spec *MaterialSpec) sampler(i int, t *Texture) asset.Sampler {
	if spec.MapSamplers && i < asset.CoreMapCount {
		return spec.Maps[i].Sampler
	}
	return t.Sampler
}

// A Material is a descriptor set, and the features that it asks of a pipeline.
type Material struct {
	Traits
	valueState
	Set      gpu.Set // It is made again when one of its textures moves.
	Program  *pipeline.Program
	Features shader.Features
	Ticket   Ticket
	Additive bool
	Changed  uint64 // the store's version when the material was last set

	// Prototypes is the head of the scene's list of the prototypes that have this material in place of their model's.
	Prototypes table.Ref

	self      table.Ref
	constants gpu.Buffer
	textures  [slotCount]table.Ref
	samplers  [slotCount]vk.Sampler
	given     *MaterialSpec // See keepSpec.
	uses      streamUses
	shader    table.Ref
	parts     partRef     // the first of the models' parts that use it
	cutout    *cutoutMips // of its base colour map, or nil
}

// NewMaterial makes a material that scope owns.
func (s *Store) NewMaterial(scope ledger.Handle, name string, spec *MaterialSpec) (ledger.Handle, error) {
	h, slot, err := s.Materials.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	return table.Keep(h, s.SetMaterial(slot, spec))
}

// SetMaterial gives a material new contents in a new set, so that frames in flight keep the old. On
// failure the material is unchanged.
func (s *Store) SetMaterial(slot uint32, spec *MaterialSpec) error {
	var m Material
	err := s.makeMaterial(&m, slot, spec)
	if err == nil {
		err = s.Materials.Charge(slot, int64(m.constants.Size))
	}
	if err == nil {
		s.swapMaterial(slot, &m)
		s.keepSpec(&s.Materials.Items[slot], spec)
	}
	s.freeMaterial(&m)
	return err
}

// makeMaterial makes new contents for the material in a slot. Even on failure, the caller must free them.
func (s *Store) makeMaterial(m *Material, slot uint32, spec *MaterialSpec) error {
	made := Material{Traits: spec.Traits, Program: pipeline.Standard, Features: s.widestFeatures(spec), shader: spec.Shader}
	sources, err := s.slotSources(spec)
	if err == nil {
		err = s.Materials.Afford(slot, s.bufferBytes(constantsBytes(made.Features)))
	}
	if err != nil {
		return err
	}
	*m = made
	for i, source := range sources {
		if source >= 0 {
			m.textures[i] = spec.Textures[source]
		}
	}
	m.Additive = spec.Alpha == asset.Additive
	if spec.Terrain {
		m.Program = pipeline.Terrain
	}
	if m.shader != 0 {
		s.Shaders.Hold(m.shader.Slot())
		m.Program = s.Shaders.Items[m.shader.Slot()]
	}
	for _, ref := range m.textures {
		if ref != 0 {
			s.Textures.Hold(ref.Slot())
			m.Ticket = max(m.Ticket, s.Textures.Items[ref.Slot()].Ticket)
		}
	}
	s.findStreamUses(m, spec)
	s.countMaterial(m, +1)
	err = s.fillMaterial(m, spec, &sources)
	if err == nil {
		s.Device.NameBuffer(&m.constants, s.Materials.Name(slot))
	}
	return err
}

// swapMaterial puts new contents to use, and leaves the old ones in m.
func (s *Store) swapMaterial(slot uint32, m *Material) {
	old := &s.Materials.Items[slot]
	m.self, m.parts, m.Prototypes, m.Changed = table.RefTo(slot), old.parts, old.Prototypes, s.NextVersion()
	m.given, old.given = old.given, nil
	m.Spec, m.CopyOf = old.Spec, old.CopyOf
	s.changePage(slot)
	if *m, *old = *old, *m; old.Padding != m.Padding {
		s.paddingChanged(old)
	}
}

// fillMaterial gives a material its samplers, its cut-out mips, its constants and its set.
func (s *Store) fillMaterial(m *Material, spec *MaterialSpec, sources *[slotCount]int) (err error) {
	if m.Program.Version > shader.V1 && spec.Textures[TextureCount-1] != 0 {
		return fmt.Errorf("it has a second array, and a shader of version %d has only array0: put the layers of both in the first", m.Program.Version)
	}
	if m.Program.Version == shader.V1 && spec.Exact {
		return errors.New("a shader of version 1 cannot keep an exact colour: compile it against plateau/v2")
	}
	for i, ref := range m.textures {
		if ref == 0 {
			continue
		}
		t, want, kind := &s.Textures.Items[ref.Slot()], vk.ImageViewType2d, "a plain texture"
		if i >= firstArraySlot {
			want, kind = vk.ImageViewType2dArray, "an array"
		}
		if t.ViewType != want {
			return fmt.Errorf("texture %q is used where %s is needed", s.Textures.Name(ref.Slot()), kind)
		}
		if m.samplers[i], err = s.sampler(t, spec.sampler(sources[i], t)); err != nil {
			return err
		}
	}
	if s.alphaFlags(spec)&shader.FlagCutoutMips != 0 {
		if m.cutout, err = s.holdCutoutMips(spec.Textures[asset.BaseColorMap].Slot(), textureCutoff(spec)); err != nil {
			return err
		}
	}
	if m.constants, err = s.Device.NewBuffer(gpu.Local, constantsBytes(m.Features), meter.Meshes); err != nil {
		return err
	}
	if err := s.stageConstants(m, spec); err != nil {
		return err
	}
	return s.bind(m)
}

// describe returns the descriptors of a material's set, which point at where its textures are now.
func (s *Store) describe(m *Material) [1 + slotCount]gpu.Descriptor {
	descriptors := [1 + slotCount]gpu.Descriptor{m.constants.Describe(0, constantsBytes(m.Features))}
	for i, ref := range m.textures {
		switch {
		case ref != 0:
			descriptors[1+i] = s.Textures.Items[ref.Slot()].Describe(m.samplers[i])
		case i >= firstArraySlot:
			descriptors[1+i] = s.Fallbacks.WhiteArray.Describe(s.Fallbacks.Nearest)
		default:
			descriptors[1+i] = s.Fallbacks.White.Describe(s.Fallbacks.Nearest)
		}
	}
	if m.cutout != nil {
		descriptors[1+cutoutSlot] = m.cutout.Describe(m.samplers[asset.BaseColorMap])
	}
	return descriptors
}

// bind gives a material a new set. On failure it keeps the old one.
func (s *Store) bind(m *Material) error {
	descriptors := s.describe(m)
	shape := shader.MeshSets[1]
	if m.Program != nil {
		shape = m.Program.Sets[1]
	}
	set, err := s.Pipelines.NewSet(shape, descriptors[:len(shape.Bindings)])
	if err == nil {
		s.Device.RetireSet(&m.Set)
		m.Set = set
	}
	return err
}

// countMaterial adds a material to the counts of those that change how a view is drawn,
// or with -1 removes it.
func (s *Store) countMaterial(m *Material, sign int) {
	if m.Features&shader.Blended != 0 {
		s.BlendedMaterials += sign
	}
	if m.Features&(shader.Exact|shader.HDRMap) != 0 {
		s.ExactMaterials += sign
	}
	if m.Features&shader.Transmission != 0 {
		s.TransmissiveMaterials += sign
	}
	if m.Streams() && m.Features&shader.Masked != 0 {
		s.StreamedMasks += sign
	}
	if m.ReadsBehind {
		s.MaterialsReadingBehind += sign
	}
	if m.Program != nil && m.Program.Version == shader.V1 {
		s.V1Materials += sign
	}
	if m.Program != nil && m.Program.WritesDepth {
		s.MaterialsWritingDepth += sign
	}
}

func (s *Store) freeMaterial(m *Material) {
	if m.self != 0 {
		s.changePage(m.self.Slot())
	}
	s.dropSpec(m)
	s.Device.RetireSet(&m.Set)
	s.Device.Retire(&m.constants)
	if m.cutout != nil {
		s.dropCutoutMips(m.textures[asset.BaseColorMap].Slot(), m.cutout)
	}
	s.countMaterial(m, -1)
	for _, ref := range m.textures {
		if ref != 0 {
			s.Textures.Drop(ref.Slot())
		}
	}
	if m.shader != 0 {
		s.Shaders.Drop(m.shader.Slot())
	}
}
