package asset

import "slices"

// SlotCount is the number of textures that a shader can read a material's maps from: one for each core
// map, and the four that a game may take for itself.
const SlotCount = CoreMapCount + 4

// AssignSlots returns the slot of each map, or -1 for one that is absent or does not fit. A map's key
// stands for its texture and sampler, and is zero if it is absent. No map is given a slot that is taken.
//
// A core map has the slot of its own number. The others share a slot where their keys are equal, and
// otherwise take the last free one. With merge, so do the occlusion and emissive maps, if they repeat
// an earlier map and there is no room without that.
func AssignSlots[K comparable](keys *[MapCount]K, taken [SlotCount]bool, merge bool) (slots [MapCount]int) {
	var (
		none K
		held [SlotCount]K
	)
	for i := range CoreMapCount {
		if slots[i] = -1; keys[i] != none {
			slots[i], held[i], taken[i] = i, keys[i], true
		}
	}
	freeSlot := func() int {
		for slot := SlotCount - 1; slot >= 0; slot-- {
			if !taken[slot] {
				return slot
			}
		}
		for _, i := range [...]int{OcclusionMap, EmissiveMap} {
			if earlier := slices.Index(keys[:i], keys[i]); merge && slots[i] == i && earlier >= 0 {
				slots[i] = slots[earlier]
				return i
			}
		}
		return -1
	}
	for i := CoreMapCount; i < MapCount; i++ {
		if slots[i] = -1; keys[i] == none {
			continue
		}
		if slots[i] = slices.Index(held[:], keys[i]); slots[i] >= 0 {
			continue
		}
		if slots[i] = freeSlot(); slots[i] >= 0 {
			held[slots[i]], taken[slots[i]] = keys[i], true
		}
	}
	return slots
}
