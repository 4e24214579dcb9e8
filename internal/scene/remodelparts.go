package scene

import (
	"slices"

	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/table"
)

// carryMaterials returns the materials for next's parts that stand for those of a prototype of old: its variant by
// name, and the game's own materials on the parts with the same names. The result lasts until the next change of materials.
func (s *Scene) carryMaterials(p *Prototype, old, next *resource.Model) []table.Ref {
	if len(p.Parts) == 0 {
		return nil
	}
	parts, variant := s.Actors.partScratch[:0], s.variantOf(p, old)
	for i := range next.Parts {
		var material table.Ref
		if own := inVariant(&next.Parts[i], variant); own != next.Parts[i].Material {
			material = table.RefTo(own)
		}
		parts = append(parts, material)
	}
	for i := range old.Parts {
		if material := s.chosenMaterial(p, old, i); material != inVariant(&old.Parts[i], variant) {
			if at := s.samePart(old, i, next); at >= 0 {
				parts[at] = table.RefTo(material)
			}
		}
	}
	if s.Actors.partScratch = parts; !slices.ContainsFunc(parts, func(material table.Ref) bool { return material != 0 }) {
		return nil
	}
	return parts
}

// chosenMaterial is the material of a prototype's part, or where that is an actor's copy, its original.
func (s *Scene) chosenMaterial(p *Prototype, m *resource.Model, part int) uint32 {
	material := p.part(part)
	if material == 0 {
		return m.Parts[part].Material
	}
	if of := s.Resources.Materials.Items[material.Slot()].CopyOf; of != 0 {
		return m.Animated[of-1].Material
	}
	return material.Slot()
}

func inVariant(part *resource.Part, name string) uint32 {
	for _, v := range part.Variants {
		if v.Name == name {
			return v.Material
		}
	}
	return part.Material
}

// variantOf returns the variant that accounts for the most of a prototype's materials, or "" for none.
func (s *Scene) variantOf(p *Prototype, m *resource.Model) (best string) {
	agreeing := func(name string) (count int) {
		for i := range m.Parts {
			if s.chosenMaterial(p, m, i) == inVariant(&m.Parts[i], name) {
				count++
			}
		}
		return count
	}
	most := agreeing("")
	for _, name := range m.Variants {
		if count := agreeing(name); count > most {
			best, most = name, count
		}
	}
	return best
}

// partName gives the names of a part's mesh and of its own material.
func (s *Scene) partName(m *resource.Model, part int) (name [2]string) {
	own := m.Parts[part]
	name = [...]string{s.Resources.Meshes.Name(own.Mesh), s.Resources.Materials.Name(own.Material)}
	// What a file leaves unnamed has the file's name as a record, which its replacement need not share.
	if spec := s.Resources.Materials.Items[own.Material].Spec; spec != nil {
		name = [...]string{"", spec.Name}
	}
	if label := m.Groups[part].Label; label != nil {
		name[0] = label.Name
	}
	return name
}

// samePart returns the part of next that has the name of one of old, or -1. Parts that share a name go by their order.
func (s *Scene) samePart(old *resource.Model, part int, next *resource.Model) int {
	name, earlier := s.partName(old, part), 0
	for i := range part {
		if s.partName(old, i) == name {
			earlier++
		}
	}
	for i := range next.Parts {
		if s.partName(next, i) == name {
			if earlier--; earlier < 0 {
				return i
			}
		}
	}
	return -1
}
