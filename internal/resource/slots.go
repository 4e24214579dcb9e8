package resource

import (
	"errors"
	"fmt"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
)

// mapSlots returns the slot of each of a material's maps, or -1.
func (s *Store) mapSlots(spec *MaterialSpec) [asset.MapCount]int {
	type binding struct {
		texture table.Ref
		sampler asset.Sampler
	}
	var keys [asset.MapCount]binding
	for i, ref := range spec.Textures[:asset.MapCount] {
		if ref != 0 && (i < asset.CoreMapCount || !spec.Unlit) {
			keys[i] = binding{ref, spec.sampler(i, &s.Textures.Items[ref.Slot()])}
		}
	}
	var taken [asset.SlotCount]bool
	for i, ref := range spec.Textures[FirstCustomTexture:FirstArrayTexture] {
		taken[firstCustomSlot+i] = ref != 0
	}
	if spec.Alpha != asset.Opaque && spec.Textures[asset.BaseColorMap] != 0 {
		taken[cutoutSlot] = true
	}
	return asset.AssignSlots(&keys, taken, spec.Shader == 0)
}

// slotSources returns, for each slot of a material's set, the index of the texture in its spec, or -1.
func (s *Store) slotSources(spec *MaterialSpec) (sources [slotCount]int, err error) {
	if spec.Shader != 0 && s.Shaders.Items[spec.Shader.Slot()].Version == shader.V1 && spec.extensionFeatures() != 0 {
		return sources, errors.New("a shader of version 1 cannot draw material extensions: compile it against plateau/v2")
	}
	for slot := range sources {
		sources[slot] = -1
		if i := FirstCustomTexture + slot - firstCustomSlot; slot >= firstCustomSlot && spec.Textures[i] != 0 {
			sources[slot] = i
		}
	}
	for i, slot := range s.mapSlots(spec) {
		if slot >= 0 && sources[slot] < 0 {
			sources[slot] = i
		} else if ref := spec.Textures[i]; slot < 0 && ref != 0 && !spec.Unlit {
			return sources, fmt.Errorf("texture %q does not fit: a material can have %d, or one fewer if it masks or blends by a map; pack maps into the channels of one texture",
				s.Textures.Name(ref.Slot()), asset.SlotCount)
		}
	}
	return sources, nil
}
