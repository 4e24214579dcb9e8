package spirv

import "cmp"

const (
	decSpecID       = 1
	decBlock        = 2
	decBufferBlock  = 3
	decRowMajor     = 4
	decColMajor     = 5
	decArrayStride  = 6
	decMatrixStride = 7
	decBuiltIn      = 11
	decFlat         = 14
	decVolatile     = 21
	decNonWritable  = 24
	decLocation     = 30
	decComponent    = 31
	decIndex        = 32
	decBinding      = 33
	decSet          = 34
	decOffset       = 35
)

// What a decoration can be put on.
const (
	onMember = 1 << iota
	onInput
	onOutput
	onDescriptor
	onOtherVariable
	onParameter
	onStruct
	onArray
	onSpecConstant
	onResult

	onPort   = onMember | onInput | onOutput
	onMemory = onPort | onDescriptor | onOtherVariable | onParameter
)

var variableKinds = map[uint32]uint16{
	storeInput: onInput, storeOutput: onOutput, storeTexture: onDescriptor, storeUniform: onDescriptor, storeBuffer: onDescriptor,
}

var decorationRules = map[uint32]struct {
	operands int
	on       uint16
}{
	0:         {0, onMemory | onResult | onSpecConstant}, // RelaxedPrecision
	decSpecID: {1, onSpecConstant},
	decBlock:  {0, onStruct}, decBufferBlock: {0, onStruct},
	decRowMajor: {0, onMember}, decColMajor: {0, onMember},
	decArrayStride: {1, onArray}, decMatrixStride: {1, onMember}, decOffset: {1, onMember},
	decBuiltIn: {1, onPort},
	decFlat:    {0, onPort}, 13: {0, onPort}, 16: {0, onPort}, 18: {0, onPort}, // NoPerspective, Centroid, Invariant
	decNonWritable: {0, onMemory}, 25: {0, onMemory}, // NonReadable
	19: {0, onMemory}, 20: {0, onMemory}, decVolatile: {0, onMemory}, 23: {0, onMemory}, // Restrict, Aliased, Coherent
	decLocation: {1, onPort}, decComponent: {1, onPort}, decIndex: {1, onOutput},
	decBinding: {1, onDescriptor}, decSet: {1, onDescriptor},
	42: {0, onMemory | onResult}, 4469: {0, onResult}, 4470: {0, onResult}, // NoContraction, NoSignedWrap, NoUnsignedWrap
}

// A target is an id, or a member of a struct.
type target struct {
	id     uint32
	member int64 // -1 for the id itself
}

// decorations holds the instructions that decorate one target.
type decorations map[uint32]*instruction

func (d decorations) has(decoration uint32) bool { return d[decoration] != nil }

// value is a decoration's operand, or 0 where it is absent.
func (d decorations) value(decoration uint32) uint32 {
	if in := d[decoration]; in != nil {
		return in.words[len(in.words)-1]
	}
	return 0
}

func (m *module) of(id uint32) decorations { return m.decorations[target{id, -1}] }

func (m *module) ofMember(t *dataType, member int) decorations {
	return m.decorations[target{t.id, int64(member)}]
}

func (in *instruction) decorated() (to target, decoration uint32, operands []uint32) {
	if in.op == opMemberDecorate {
		return target{in.words[0], int64(in.words[1])}, in.words[2], in.words[3:]
	}
	return target{in.words[0], -1}, in.words[1], in.words[2:]
}

func (m *module) decorate(in *instruction) error {
	to, decoration, operands := in.decorated()
	rule, known := decorationRules[decoration]
	switch {
	case !known:
		return in.damaged("gives decoration %d, which a material cannot use", decoration)
	case len(operands) != rule.operands:
		return in.fits(false)
	case rule.operands > 0 && m.decorations[to].has(decoration):
		return in.damaged("gives decoration %d a second time", decoration)
	case m.decorations[to] == nil:
		m.decorations[to] = decorations{}
	}
	m.decorations[to][decoration] = in
	return nil
}

// checkDecorations checks that each decoration, and each member's name, is on something that can have it.
func (m *module) checkDecorations() error {
	for _, ref := range m.later {
		in, def := ref.from, m.ids[ref.id]
		if in.op == opMemberName || in.op == opMemberDecorate {
			if def.op != opTypeStruct || uint64(in.words[1]) >= uint64(len(def.declares.members)) {
				return in.damaged("refers to a member that %%%d does not have", ref.id)
			}
		}
		if in.rule.section != secDecorations {
			continue
		}
		var kind uint16
		switch {
		case in.op == opMemberDecorate:
			kind = onMember
		case def.op == opVariable:
			kind = cmp.Or(variableKinds[def.typ.storage], onOtherVariable)
		case def.op == opFunctionParameter:
			kind = onParameter
		case def.op == opTypeStruct:
			kind = onStruct
		case def.op == opTypeArray || def.op == opTypeRuntimeArray:
			kind = onArray
		case def.op >= opSpecConstantTrue && def.op <= opSpecConstant:
			kind = onSpecConstant
		case def.typ != nil:
			kind = onResult
		}
		if _, decoration, _ := in.decorated(); decorationRules[decoration].on&kind == 0 {
			return in.damaged("puts decoration %d on an Op%s", decoration, def.rule.name)
		}
	}
	return nil
}

// specConstants returns the specialization constants with a given number.
func (m *module) specConstants(number uint32) (found []*instruction) {
	for to, d := range m.decorations {
		if d.has(decSpecID) && d.value(decSpecID) == number {
			found = append(found, m.ids[to.id])
		}
	}
	return found
}
