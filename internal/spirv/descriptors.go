package spirv

import (
	"cmp"
	"fmt"
)

// pushBytes is the size of the push constants in the pipeline layout.
const pushBytes = 128

// A binding is a descriptor's place.
type binding struct{ set, number uint32 }

// An offer is a descriptor of the renderer's.
type offer struct {
	name   string // in the include
	kind   string // as GLSL declares it
	stages Stage
}

const (
	uniformBlock  = "a uniform block"
	storageBuffer = "a storage buffer"
)

// offers is version 1 of the interface, as shaders/plateau/v1 declares it.
var offers = map[binding]offer{
	{0, 0}:  {"view", uniformBlock, Vertex | Fragment},
	{0, 1}:  {"table", storageBuffer, Vertex},
	{0, 2}:  {"lightData", storageBuffer, Fragment},
	{0, 3}:  {"environment0", "samplerCube", Fragment},
	{0, 4}:  {"environment1", "samplerCube", Fragment},
	{0, 5}:  {"shadowMap", "sampler2DArrayShadow", Fragment},
	{0, 6}:  {"opaqueColor", "sampler2D", Fragment},
	{0, 7}:  {"opaqueDepth", "sampler2D", Fragment},
	{1, 0}:  {"material", uniformBlock, Vertex | Fragment},
	{1, 1}:  {"baseColorMap", "sampler2D", Vertex | Fragment},
	{1, 2}:  {"metallicRoughnessMap", "sampler2D", Vertex | Fragment},
	{1, 3}:  {"normalMap", "sampler2D", Vertex | Fragment},
	{1, 4}:  {"occlusionMap", "sampler2D", Vertex | Fragment},
	{1, 5}:  {"emissiveMap", "sampler2D", Vertex | Fragment},
	{1, 6}:  {"texture0", "sampler2D", Vertex | Fragment},
	{1, 7}:  {"texture1", "sampler2D", Vertex | Fragment},
	{1, 8}:  {"texture2", "sampler2D", Vertex | Fragment},
	{1, 9}:  {"texture3", "sampler2D", Vertex | Fragment},
	{1, 10}: {"array0", "sampler2DArray", Vertex | Fragment},
	{1, 11}: {"array1", "sampler2DArray", Vertex | Fragment},
	{2, 0}:  {"morphs", storageBuffer, Vertex},
}

// named adds a variable's name, where the module kept it, to its place.
func (m *module) named(v *instruction, format string, args ...any) string {
	place := fmt.Sprintf(format, args...)
	if name := cmp.Or(m.names[v.id], m.names[v.typ.element.id]); name != "" {
		return fmt.Sprintf("%q at %s", name, place)
	}
	return place
}

// kind says how a variable in a descriptor is declared.
func (m *module) kind(v *instruction) string {
	t, storage := v.typ.element, v.typ.storage
	switch d := m.of(t.id); {
	case storage == storeUniform && d.has(decBlock) && !d.has(decBufferBlock):
		return uniformBlock
	case storage == storeUniform && d.has(decBufferBlock) && !d.has(decBlock) && m.minor < 4,
		storage == storeBuffer && d.has(decBlock) && !d.has(decBufferBlock):
		return storageBuffer
	case storage != storeTexture && t.op == opTypeSampledImage:
		return "a sampler in a buffer"
	}
	return t.String()
}

// checkDescriptor checks a descriptor that the shader uses, and notes the size of a uniform block.
func (s *shader) checkDescriptor(v *instruction) error {
	d, t := s.of(v.id), v.typ.element
	if !d.has(decSet) || !d.has(decBinding) {
		return v.damaged("has no set or no binding")
	}
	at := binding{d.value(decSet), d.value(decBinding)}
	place := s.named(v, "set %d, binding %d", at.set, at.number)
	offer, offered := offers[at]
	switch kind := s.kind(v); {
	case !offered:
		return invalidf("it uses %s, where the renderer has nothing: the game's own data is in material.params, texture0 to texture3, array0 and array1", place)
	case kind != offer.kind:
		return invalidf("it declares %s as %s, and the renderer's %s there is %s", place, kind, offer.name, offer.kind)
	case offer.stages&s.stage == 0:
		return invalidf("it uses %s, and only a %s shader can see the renderer's %s", place, offer.stages, offer.name)
	case t.op != opTypeStruct:
		return nil
	}
	bytes, ok := s.blockBytes(t, offer.kind == uniformBlock)
	if !ok || offer.kind == uniformBlock && t.open {
		return invalidf("the members of %s are not laid out as %s needs", place, offer.kind)
	}
	if offer.kind == uniformBlock {
		s.blocks = append(s.blocks, usedBlock{at, place, bytes})
		return nil
	}
	for i := range t.members {
		if !d.has(decNonWritable) && !s.ofMember(t, i).has(decNonWritable) {
			return invalidf("it declares %s without readonly, and a material's buffers are read-only", place)
		}
	}
	if bytes > 0 {
		return invalidf("it declares %s with members of a fixed size, and the renderer's %s is one array of no fixed length", place, offer.name)
	}
	return nil
}

func (s *shader) checkPush(v *instruction) error {
	t := v.typ.element
	if !s.of(t.id).has(decBlock) || t.open {
		return v.fits(false)
	}
	switch bytes, ok := s.blockBytes(t, false); {
	case !ok:
		return invalidf("the members of its push constants are not laid out as a block needs")
	case bytes > pushBytes:
		return invalidf("its push constants take %d bytes, and there are %d", bytes, pushBytes)
	}
	return nil
}
