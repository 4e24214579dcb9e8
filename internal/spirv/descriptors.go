package spirv

import (
	"cmp"
	"fmt"

	"github.com/plateau/plateau/internal/shader"
)

// pushBytes is the size of the push constants in the pipeline layout.
const pushBytes = 128

// offered is the renderer's descriptor at a place, or nil.
func (s *stageShader) offered(set, number uint32) *shader.Binding {
	sets := s.role.sets
	if int(set) >= len(sets) || int(number) >= len(sets[set].Bindings) || !sets[set].Bindings[number].In(s.version) {
		return nil
	}
	return &sets[set].Bindings[number]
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
		return shader.UniformBlock
	case storage == storeUniform && d.has(decBufferBlock) && !d.has(decBlock) && m.minor < 4,
		storage == storeBuffer && d.has(decBlock) && !d.has(decBufferBlock):
		return shader.StorageBuffer
	case storage != storeTexture && t.op == opTypeSampledImage:
		return "a sampler in a buffer"
	}
	return t.String()
}

// checkDescriptor checks a descriptor that the shader uses.
func (s *stageShader) checkDescriptor(v *instruction) error {
	d, t := s.of(v.id), v.typ.element
	if !d.has(decSet) || !d.has(decBinding) {
		return v.damaged("has no set or no binding")
	}
	place := s.named(v, "set %d, binding %d", d.value(decSet), d.value(decBinding))
	offer := s.offered(d.value(decSet), d.value(decBinding))
	if d.value(decSet) == 0 {
		s.bindings |= 1 << d.value(decBinding)
	}
	switch kind := s.kind(v); {
	case offer == nil:
		return invalidf("it uses %s, where the renderer has nothing: the game's own data is in %s", place, s.role.ownData)
	case kind != offer.Kind:
		return invalidf("it declares %s as %s, and the renderer's %s there is %s", place, kind, offer.Name, offer.Kind)
	case offer.Stages&s.stage == 0:
		return invalidf("it uses %s, and only a %s shader can see the renderer's %s", place, offer.Stages, offer.Name)
	case t.op != opTypeStruct:
		return nil
	}
	bytes, ok := s.blockBytes(t, offer.Kind == shader.UniformBlock)
	if !ok || offer.Kind == shader.UniformBlock && t.open {
		return invalidf("the members of %s are not laid out as %s needs", place, offer.Kind)
	}
	if offer.Kind == shader.UniformBlock {
		if full := offer.Block.Bytes(s.version); bytes > uint64(full) {
			return invalidf("its block %s takes %d bytes, and the renderer's %s has %d: was it compiled against a later release?", place, bytes, offer.Name, full)
		}
		return nil
	}
	for i := range t.members {
		if !d.has(decNonWritable) && !s.ofMember(t, i).has(decNonWritable) {
			return invalidf("it declares %s without readonly, and a material's buffers are read-only", place)
		}
	}
	if bytes > 0 {
		return invalidf("it declares %s with members of a fixed size, and the renderer's %s is one array of no fixed length", place, offer.Name)
	}
	return nil
}

func (s *stageShader) checkPush(v *instruction) error {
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
