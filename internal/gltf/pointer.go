package gltf

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
)

const (
	pointerExtension    = "KHR_animation_pointer"
	visibilityExtension = "KHR_node_visibility"
)

// A span is some of the numbers of a property.
type span struct{ first, count int }

// A factorSpan is what a pointer into a material drives.
type factorSpan struct {
	factor asset.Factor
	span
}

const (
	materialExtension = "extensions/KHR_materials_"
	glossyPointer     = materialExtension + "pbrSpecularGlossiness/"
)

var (
	scalar, rgb, rgba = span{0, 1}, span{0, 3}, span{0, 4}

	materialPointers = map[string]factorSpan{
		"pbrMetallicRoughness/baseColorFactor": {asset.BaseColorFactor, rgba},
		"pbrMetallicRoughness/metallicFactor":  {asset.MetallicFactor, scalar},
		"pbrMetallicRoughness/roughnessFactor": {asset.RoughnessFactor, scalar},
		"normalTexture/scale":                  {asset.NormalScaleFactor, scalar},
		"occlusionTexture/strength":            {asset.OcclusionStrengthFactor, scalar},
		"alphaCutoff":                          {asset.AlphaCutoffFactor, scalar},
		"emissiveFactor":                       {asset.EmissiveFactor, rgb},

		glossyPointer + "diffuseFactor":    {asset.BaseColorFactor, rgba},
		glossyPointer + "specularFactor":   {asset.GlossySpecularFactor, rgb},
		glossyPointer + "glossinessFactor": {asset.GlossinessFactor, scalar},

		materialExtension + "emissive_strength/emissiveStrength":      {asset.EmissiveFactor, span{3, 1}},
		materialExtension + "clearcoat/clearcoatFactor":               {asset.ClearcoatFactor, scalar},
		materialExtension + "clearcoat/clearcoatRoughnessFactor":      {asset.ClearcoatRoughnessFactor, scalar},
		materialExtension + "clearcoat/clearcoatNormalTexture/scale":  {asset.ClearcoatNormalScaleFactor, scalar},
		materialExtension + "sheen/sheenColorFactor":                  {asset.SheenColorFactor, rgb},
		materialExtension + "sheen/sheenRoughnessFactor":              {asset.SheenRoughnessFactor, scalar},
		materialExtension + "specular/specularFactor":                 {asset.SpecularStrengthFactor, scalar},
		materialExtension + "specular/specularColorFactor":            {asset.SpecularColorFactor, rgb},
		materialExtension + "ior/ior":                                 {asset.IORFactor, scalar},
		materialExtension + "transmission/transmissionFactor":         {asset.TransmissionFactor, scalar},
		materialExtension + "volume/thicknessFactor":                  {asset.ThicknessFactor, scalar},
		materialExtension + "volume/attenuationColor":                 {asset.AttenuationColorFactor, rgb},
		materialExtension + "volume/attenuationDistance":              {asset.AttenuationDistanceFactor, scalar},
		materialExtension + "dispersion/dispersion":                   {asset.DispersionFactor, scalar},
		materialExtension + "iridescence/iridescenceFactor":           {asset.IridescenceFactor, scalar},
		materialExtension + "iridescence/iridescenceIor":              {asset.IridescenceIORFactor, scalar},
		materialExtension + "iridescence/iridescenceThicknessMinimum": {asset.IridescenceThicknessMinFactor, scalar},
		materialExtension + "iridescence/iridescenceThicknessMaximum": {asset.IridescenceThicknessMaxFactor, scalar},
		materialExtension + "anisotropy/anisotropyStrength":           {asset.AnisotropyFactor, scalar},
		materialExtension + "anisotropy/anisotropyRotation":           {asset.AnisotropyRadiansFactor, scalar},
	}
	transformPointers = map[string]span{"offset": {0, 2}, "rotation": {2, 1}, "scale": {3, 2}}
	lightPointers     = map[string]span{
		"color": rgb, "intensity": {3, 1}, "range": {4, 1}, "spot/innerConeAngle": {5, 1}, "spot/outerConeAngle": {6, 1},
	}
)

// A propertyID is a property of an item in one of the file's lists.
type propertyID struct {
	item int
	name string // It differs from list to list.
}

// pointerTarget finds what a pointer drives. It returns the zero target for what the document does not have.
func (r *reader) pointerTarget(at place, pointer string) target {
	for _, list := range [...]struct {
		prefix string
		length int
		find   func(at place, index int, path string) (t target, known bool)
	}{
		{"/nodes/", len(r.json.Nodes), r.nodePointer},
		{"/materials/", len(r.json.Materials), r.materialPointer},
		{"/extensions/KHR_lights_punctual/lights/", len(r.json.Extensions.Punctual.Lights), r.lightPointer},
	} {
		rest, ok := strings.CutPrefix(pointer, list.prefix)
		number, path, _ := strings.Cut(rest, "/")
		index, err := strconv.Atoi(number)
		if !ok || err != nil {
			continue
		}
		if index < 0 || index >= list.length {
			r.repair(at, "left out a channel for %s, which does not exist", oneLine(pointer))
			return target{}
		}
		if t, known := list.find(at, index, path); known {
			return t
		}
	}
	r.note(at, "left out a channel for %s, which is not animated", oneLine(pointer))
	return target{}
}

// propertyTarget drives some of a property's numbers.
func (r *reader) propertyTarget(property int, s span) target {
	return target{
		Channel: anim.Channel{Node: len(r.doc.Nodes) + property, Path: anim.Weights, First: s.first, Of: len(r.doc.Properties[property].Rest)},
		kind:    [...]string{1: "SCALAR", "VEC2", "VEC3", "VEC4"}[s.count], perKeyframe: 1,
	}
}

// property returns the index of a property of an item, and adds the property if it is new.
func (r *reader) property(item int, p anim.Property) (index int, added bool) {
	id := propertyID{item, p.Name}
	index, known := r.properties[id]
	if !known {
		index, r.doc.Properties = len(r.doc.Properties), append(r.doc.Properties, p)
		r.properties[id] = index
	}
	return index, !known
}

// visibility returns the property that shows one of the file's nodes, which the document has.
func (r *reader) visibility(node int) int {
	j, rest := &r.json.Nodes[node], []float32{1}
	if v := j.Extensions.Visibility; v != nil && v.Visible != nil && !*v.Visible {
		rest[0] = 0
	}
	property, added := r.property(node, anim.Property{Owner: j.Name, Name: "visible", Node: r.nodes[node], Rest: rest})
	if added {
		r.doc.Visibilities = append(r.doc.Visibilities, asset.Visibility{Node: r.nodes[node], Property: property})
	}
	return property
}

func (r *reader) nodePointer(at place, node int, path string) (t target, known bool) {
	if _, known := channelPaths[keyword(path)]; known {
		return r.nodeTarget(at, node, keyword(path)), true
	}
	if number, ok := strings.CutPrefix(path, "weights/"); ok {
		t = r.nodeTarget(at, node, "weights")
		first, err := strconv.Atoi(number)
		t.First, t.Of, t.perKeyframe = first, t.perKeyframe, 1
		return t, err == nil && (t.kind == "" || first >= 0 && first < t.Of)
	}
	if known = path == "extensions/"+visibilityExtension+"/visible"; known && r.nodes[node] >= 0 {
		t = r.propertyTarget(r.visibility(node), scalar)
		t.role = booleanTrack
	}
	return t, known
}

func (r *reader) materialPointer(_ place, index int, path string) (t target, known bool) {
	j := &r.json.Materials[index]
	driven, known := materialPointers[path]
	var rest []float32
	if field, member, ok := strings.Cut(path, "/extensions/KHR_texture_transform/"); ok {
		maps := j.maps()
		i := slices.IndexFunc(maps[:], func(use mapUse) bool { return use.json != nil && strings.ReplaceAll(use.field, ".", "/") == field })
		if driven.span, known = transformPointers[member]; i < 0 {
			return t, false
		}
		driven.factor, rest = asset.TransformFactor+asset.Factor(i), maps[i].json.transform()
	}
	planned, used := r.materials[index]
	if !known || !used {
		return t, known
	}
	m := &r.doc.Materials[planned.index]
	// Of the two ways to describe a surface, the one that is not drawn has nothing to drive.
	if strings.HasPrefix(path, "pbrMetallicRoughness/") && m.SpecularGlossiness || strings.HasPrefix(path, glossyPointer) && !m.SpecularGlossiness {
		return t, true
	}
	if driven.factor == asset.EmissiveFactor {
		rest = []float32{3: valueOr(j.Extensions.Emission.EmissiveStrength, 1)}
		copy(rest[:3], j.EmissiveFactor)
	} else if rest == nil {
		rest = m.Get(driven.factor)
	}
	property, added := r.property(index, anim.Property{Owner: j.Name, Name: "factor " + strconv.Itoa(int(driven.factor)), Node: -1, Rest: rest})
	if added {
		r.doc.Bindings = append(r.doc.Bindings, asset.Binding{Material: planned.index, Factor: driven.factor, Property: property})
		if twin, ok := r.swappedMaterials[planned.index]; ok {
			r.doc.Bindings = append(r.doc.Bindings, asset.Binding{Material: twin, Factor: driven.factor, Property: property})
		}
	}
	return r.propertyTarget(property, driven.span), true
}

// transform returns a map's offset, rotation and scale.
func (j *mapJSON) transform() []float32 {
	numbers := []float32{0, 0, 0, 1, 1}
	if t := j.Extensions.Transform; t != nil {
		copy(numbers[:2], t.Offset)
		copy(numbers[3:], t.Scale)
		numbers[2] = narrow(t.Rotation)
	}
	return numbers
}

func (r *reader) lightPointer(_ place, index int, path string) (t target, known bool) {
	driven, known := lightPointers[path]
	uses := r.lights[index]
	if !known || len(uses) == 0 {
		return t, known
	}
	first := &r.doc.Lights[uses[0]]
	property, added := r.property(index, anim.Property{Owner: first.Name, Name: "light", Node: first.Node, Rest: first.Get()})
	for i := 0; added && i < len(uses); i++ {
		r.doc.Lights[uses[i]].Animated, r.doc.Lights[uses[i]].Property = true, property
	}
	return r.propertyTarget(property, driven), true
}
