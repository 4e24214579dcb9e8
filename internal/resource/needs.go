package resource

import (
	"math"
	"math/bits"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/residency"
	"github.com/plateau/plateau/internal/table"
)

// streamUses say how a material samples its streamed textures.
type streamUses struct {
	slots, secondSet uint16             // a bit for each slot with a streamed texture, and for each that uses the second UVs
	texelsPerUV      [slotCount]float32 // of level 0, for each unit of the mesh's UVs; 0 where level 0 is always needed
}

// Streams reports whether the material has a streamed texture.
func (m *Material) Streams() bool { return m.uses.slots != 0 }

// findStreamUses follows a change of a material's textures, or of its maps' transforms.
func (s *Store) findStreamUses(m *Material, spec *MaterialSpec) {
	if m.uses = (streamUses{}); !s.Streaming() {
		return
	}
	sources, _ := s.slotSources(spec) // The material was made from them.
	for slot, ref := range m.textures {
		if ref == 0 || s.Textures.Items[ref.Slot()].stream == nil {
			continue
		}
		t, source := &s.Textures.Items[ref.Slot()], sources[slot]
		m.uses.slots |= 1 << slot
		var scale float32 // Nothing tells how a game's shader samples its own textures.
		if source < asset.MapCount && spec.sampler(source, t).Mip != asset.MipNone {
			k := &spec.Maps[source].Transform
			scale = k[0]*k[4] - k[1]*k[3]
			m.uses.secondSet |= uint16(spec.Maps[source].UVSet) << slot
		} else if spec.Terrain && spec.Shader == 0 && slot == firstArraySlot {
			scale = 1
		}
		size := t.FullSize()
		m.uses.texelsPerUV[slot] = float32(math.Sqrt(math.Abs(float64(scale)) * float64(size.X) * float64(size.Y)))
	}
}

// ClearNeeds forgets what views have asked of streamed textures.
func (s *Store) ClearNeeds() {
	for _, t := range s.streams.list {
		clear(t.Needs[:])
	}
}

// NeedMaterial asks for the mips that a mesh is drawn with, when it is so many pixels across, and a metre of its own space
// covers at most pixelsPerMetre.
func (s *Store) NeedMaterial(m *Material, mesh *Mesh, urgency residency.Urgency, pixelsPerMetre, pixels float32) {
	for slots := m.uses.slots; slots != 0; slots &= slots - 1 {
		slot := bits.TrailingZeros16(slots)
		st, metres, texels := s.Textures.Items[m.textures[slot].Slot()].stream, mesh.MetresPerUV[m.uses.secondSet>>slot&1], m.uses.texelsPerUV[slot]
		if m.cutout != nil && slot == asset.BaseColorMap {
			texels /= 2 // Cut-out mips stand in for every level but the first, so with one level more they do for all that is sampled.
		}
		if metres == 0 || texels == 0 {
			st.Needs[urgency].Add(residency.Need{Detail: pixels / float32(st.whole.Width), Pixels: pixels, Whole: true})
		} else {
			st.Needs[urgency].Add(residency.Need{Detail: pixelsPerMetre * metres / texels, Pixels: pixels})
		}
	}
}

// NeedWhole asks for all the mips of a texture that a frame draws, if it is present and streamed.
func (s *Store) NeedWhole(ref table.Ref) {
	if ref == 0 {
		return
	}
	if st := s.Textures.Items[ref.Slot()].stream; st != nil {
		st.Needs[residency.Seen].Add(residency.Need{Detail: 1, Pixels: float32(st.whole.Width), Whole: true})
	}
}

// PinTexture says whether a texture needs all its mips, in sight or not.
func (s *Store) PinTexture(slot uint32, pinned bool) {
	if st := s.Textures.Items[slot].stream; st != nil {
		st.pinned = pinned
	}
}

// PinModel is PinTexture for whatever textures a model's materials have, then and later.
func (s *Store) PinModel(slot uint32, pinned bool) {
	s.Models.Items[slot].pinned = pinned
	s.streams.modelsPinned = s.streams.modelsPinned || pinned
}

func (s *Store) needPinnedModels() {
	if !s.streams.modelsPinned {
		return
	}
	s.streams.modelsPinned = false
	for i := range s.Models.Items {
		if m := &s.Models.Items[i]; m.pinned {
			s.streams.modelsPinned = true
			m.eachMaterial(s.needPinned)
		}
	}
}

func (s *Store) needPinned(material uint32) {
	m := &s.Materials.Items[material]
	for slots := m.uses.slots; slots != 0; slots &= slots - 1 {
		s.Textures.Items[m.textures[bits.TrailingZeros16(slots)].Slot()].stream.Needs[residency.Pinned].Whole = true
	}
}
