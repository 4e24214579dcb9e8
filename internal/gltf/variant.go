package gltf

import (
	"fmt"

	"github.com/plateau/plateau/internal/asset"
)

const variantsExtension = "KHR_materials_variants"

type mappingJSON struct {
	Material *int
	Variants []int
}

// nameVariants lists the file's variants. Games choose them by name, so each must have one of its own.
func (r *reader) nameVariants() error {
	taken := map[string]bool{"": true}
	for i, j := range r.json.Extensions.Variants.Variants {
		name := j.Name
		for taken[name] {
			name = fmt.Sprintf("%s#%d", name, i)
		}
		if name != j.Name {
			r.note(item("extensions."+variantsExtension+".variants", i), "is called %.40q, as it has no name of its own", name)
		}
		taken[name], r.doc.Variants = true, append(r.doc.Variants, name)
	}
	return nil
}

// planVariants plans the materials of a primitive's variants, and adds the UV sets that they read to those of its own.
func (r *reader) planVariants(at place, p *primitiveJSON, own *material) (mappings []asset.Mapping, err error) {
	if len(p.Extensions.Variants.Mappings) == 0 {
		return nil, nil
	}
	list, mapped := at.dot("extensions."+variantsExtension+".mappings").String(), map[int]bool{}
	for i, j := range p.Extensions.Variants.Mappings {
		at := item(list, i)
		if j.Material == nil || *j.Material < 0 || *j.Material >= len(r.json.Materials) {
			r.repair(at, "left out a mapping whose material does not exist")
			continue
		}
		planned, err := r.material(at.dot("material"), j.Material)
		if err != nil {
			return nil, err
		}
		if !own.fits(planned) && own.fits(planned.swapped()) {
			planned = r.swapUVSlots(planned)
		} else if !own.fits(planned) {
			r.note(at, "makes more than two UV sets in one primitive, so another stands in for its own")
		}
		for slot, samples := range planned.samples {
			if samples && !own.samples[slot] {
				own.uvSets[slot], own.samples[slot] = planned.uvSets[slot], true
			}
		}
		for _, variant := range j.Variants {
			if variant < 0 || variant >= len(r.doc.Variants) || mapped[variant] {
				r.repair(at, "left out variant %d, which does not exist or is mapped already", variant)
				continue
			}
			mapped[variant], mappings = true, append(mappings, asset.Mapping{Variant: variant, Material: planned.index})
		}
	}
	return mappings, nil
}

// fits reports whether two materials can share a geometry's two slots for UVs.
func (m material) fits(other material) bool {
	for slot := range m.samples {
		if m.samples[slot] && other.samples[slot] && m.uvSets[slot] != other.uvSets[slot] {
			return false
		}
	}
	return true
}

func (m material) swapped() material {
	m.uvSets, m.samples = [2]int{m.uvSets[1], m.uvSets[0]}, [2]bool{m.samples[1], m.samples[0]}
	return m
}

// swapUVSlots returns a copy of a material whose maps each read the other slot.
func (r *reader) swapUVSlots(m material) material {
	if _, ok := r.swappedMaterials[m.index]; !ok {
		twin := r.doc.Materials[m.index]
		for i := range twin.Maps {
			twin.Maps[i].UVSet = 1 - twin.Maps[i].UVSet
		}
		r.swappedMaterials[m.index], r.doc.Materials = len(r.doc.Materials), append(r.doc.Materials, twin)
	}
	m.index = r.swappedMaterials[m.index]
	return m.swapped()
}
