package gltfbuild

// A Variant is a named choice of materials.
type Variant struct {
	Name string `json:"name"`
}

// Mappings are a primitive's materials in the file's Variants.
type Mappings struct {
	Mappings []Mapping `json:"mappings"`
}

// A Mapping is a primitive's material in some variants.
type Mapping struct {
	Material int   `json:"material"`
	Variants []int `json:"variants"`
}

// AddVariant adds a variant in which a primitive has another material. Call it before the primitive goes into a mesh.
func (f *File) AddVariant(name string, p *Primitive, material int) int {
	if p.Extensions.Variants == nil {
		p.Extensions.Variants = new(Mappings)
	}
	variant := add(&f.Variants, Variant{name})
	add(&p.Extensions.Variants.Mappings, Mapping{material, []int{variant}})
	return variant
}
