package spirv

import (
	"cmp"
	"slices"
	"strings"
)

// checkValue checks what an instruction's form cannot say about the types of its operands.
func (m *module) checkValue(in *instruction) error {
	arg := func(i int) *dataType { return in.args[i].typ }
	t := in.typ
	switch in.op {
	case opVariable:
		return m.checkVariable(in)
	case opExtInst:
		return m.checkExtended(in)
	case opSpecConstantOp:
		return m.checkSpecOp(in)
	case opLoad:
		return in.fits(arg(0).element == t && memoryAccess(in.words[1:]))
	case opStore:
		return cmp.Or(in.fits(arg(0).element == arg(1) && memoryAccess(in.words[2:])), m.checkWritable(in, in.args[0]))
	case opCopyMemory:
		return cmp.Or(in.fits(arg(0).element == arg(1).element), m.checkWritable(in, in.args[0]))
	case opAccessChain, opInBoundsAccessChain:
		return in.fits(t.storage == arg(0).storage && t.element == chained(arg(0).element, in.args[1:]))
	case opArrayLength:
		return in.fits(arg(0).element.open && int64(in.words[1]) == int64(len(arg(0).element.members))-1)
	case opConstantComposite, opSpecConstantComposite, opCompositeConstruct:
		return in.fits(composes(t, in.args, in.op == opCompositeConstruct))
	case opCompositeExtract:
		return in.fits(t == nested(arg(0), in.words[1:]))
	case opCompositeInsert:
		return in.fits(arg(0) == nested(t, in.words[2:]))
	case opVectorExtractDynamic:
		return in.fits(arg(0).op == opTypeVector && arg(0).element == t)
	case opVectorInsertDynamic:
		return in.fits(t.op == opTypeVector && t.element == arg(1))
	case opVectorShuffle:
		const undefined = 0xffffffff
		vector := func(v *dataType) bool { return v.op == opTypeVector && v.element == t.element }
		beyond := func(pick uint32) bool { return pick >= arg(0).count+arg(1).count && pick != undefined }
		return in.fits(vector(t) && vector(arg(0)) && vector(arg(1)) && len(in.words) == 2+int(t.count) && !slices.ContainsFunc(in.words[2:], beyond))
	case opCopyLogical:
		return in.fits(t.op == arg(0).op && t.count == arg(0).count && len(t.members) == len(arg(0).members) && t != arg(0))
	case opBitcast:
		return in.fits(t.width() == arg(0).width())
	case opTranspose:
		return in.fits(t.count == arg(0).element.count && t.element.count == arg(0).count)
	case opVectorTimesScalar:
		return in.fits(t.op == opTypeVector)
	case opDot:
		return in.fits(arg(0).op == opTypeVector)
	case opVectorTimesMatrix:
		return in.fits(arg(0) == arg(1).element && t.width() == arg(1).count)
	case opMatrixTimesVector:
		return in.fits(t == arg(0).element && arg(1).width() == arg(0).count)
	case opMatrixTimesMatrix:
		return in.fits(t.element == arg(0).element && t.count == arg(1).count && arg(0).count == arg(1).element.count)
	case opOuterProduct:
		return in.fits(t.element == arg(0) && t.count == arg(1).width())
	case opIAddCarry, opISubBorrow, opUMulExtended, opSMulExtended:
		return in.fits(arg(0).of(opTypeInt) && slices.Equal(t.members, []*dataType{arg(0), arg(0)}))
	case opAny, opAll:
		return in.fits(arg(0).op == opTypeVector && arg(0).of(opTypeBool))
	case opSelect:
		return in.fits(arg(0).of(opTypeBool) && (arg(0).width() == t.width() || arg(0).width() == 1 && m.minor >= 4))
	case opKill, opTerminateInvocation:
		m.fragmentOnly = cmp.Or(m.fragmentOnly, in)
		return in.fits(in.op == opKill || m.minor >= 6 || m.extensions[terminateExtension])
	}
	switch {
	case in.op >= opSampledImage && in.op <= opImageQuerySamples:
		return m.checkImage(in)
	case in.op >= opDPdx && in.op <= opFwidthCoarse:
		if m.fragmentOnly = cmp.Or(m.fragmentOnly, in); in.op >= opDPdxFine {
			return m.need(in, capDerivativeControl)
		}
	}
	return nil
}

func (m *module) checkVariable(in *instruction) error {
	storage := in.words[0]
	if in.within == nil {
		m.variables = append(m.variables, in)
	}
	if d := m.of(in.typ.element.id); in.typ.element.op == opTypeStruct && variableKinds[storage] == onDescriptor && !d.has(decBlock) && !d.has(decBufferBlock) {
		return in.damaged("is a buffer that is not a block")
	}
	own := storage == storeFunction || storage == storePrivate || storage == storeOutput
	return in.fits(storage == in.typ.storage && (storage == storeFunction) == (in.within != nil) && (!own || in.typ.element.sized()) &&
		(len(in.args) == 0 || own && in.args[0].typ == in.typ.element))
}

// checkWritable refuses a write to anything but the shader's own variables and outputs.
func (m *module) checkWritable(in, pointer *instruction) error {
	switch pointer.typ.storage {
	case storeFunction, storePrivate, storeOutput:
		return nil
	case storeUniform, storeBuffer:
		return invalidf("it writes to a buffer at byte %d, and a material's buffers are read-only", 4*in.at)
	}
	return in.damaged("writes to what can only be read")
}

// memoryAccess checks the optional operands of a load or a store.
func memoryAccess(words []uint32) bool {
	const aligned, all = 2, 7
	return len(words) == 0 || words[0] <= all && len(words) == 1+int(words[0]&aligned/aligned)
}

// chained is the type that indices lead to, or nil. Only a struct's index must be a constant.
func chained(t *dataType, indices []*instruction) *dataType {
	for _, index := range indices {
		switch {
		case t == nil || t.op == opTypeStruct && index.op != opConstant:
			return nil
		case t.op == opTypeStruct:
			t = t.part(index.words[0])
		default:
			t = t.part(0)
		}
	}
	return t
}

func nested(t *dataType, indices []uint32) *dataType {
	for _, index := range indices {
		if t = t.part(index); t == nil {
			break
		}
	}
	return t
}

// composes reports whether parts make up exactly a t. With flatten, vectors can make up a vector.
func composes(t *dataType, parts []*instruction, flatten bool) bool {
	var count uint32
	for _, part := range parts {
		if flatten && t.op == opTypeVector && part.typ.scalar() == t.element {
			count += part.typ.width()
		} else if count++; part.typ != t.part(count-1) {
			return false
		}
	}
	if t.op == opTypeVector && len(parts) < 2 {
		return false
	}
	return count > 0 && (count == t.count+uint32(len(t.members)) || t.op == opTypeArray && t.count == 0)
}

// checkExtended checks a call of one of GLSL's own functions.
func (m *module) checkExtended(in *instruction) error {
	set := m.ids[in.words[0]]
	if set == nil || set.op != opExtInstImport {
		return in.fits(false)
	}
	if strings.HasPrefix(set.text, nonSemanticSets) {
		for _, id := range in.words[2:] {
			m.later = append(m.later, reference{in, id})
		}
		return in.fits(in.typ.op == opTypeVoid)
	}
	function, known := glslRules[in.words[1]]
	if !known || in.block == nil {
		return in.fits(false)
	}
	in.rule.name += " " + function.name
	if err := m.readOperands(in, function.form, in.words[2:]); err != nil {
		return err
	}
	x := in.args[0].typ
	exponent := func(t *dataType) bool { return matches('i', t, x, nil) }
	switch function.name {
	case "Determinant", "MatrixInverse":
		return in.fits(x.count == x.element.count)
	case "Modf":
		return cmp.Or(in.fits(in.args[1].typ.element == x), m.checkWritable(in, in.args[1]))
	case "Frexp":
		return cmp.Or(in.fits(exponent(in.args[1].typ.element)), m.checkWritable(in, in.args[1]))
	case "ModfStruct":
		return in.fits(slices.Equal(in.typ.members, []*dataType{x, x}))
	case "FrexpStruct":
		return in.fits(len(in.typ.members) == 2 && in.typ.members[0] == x && exponent(in.typ.members[1]))
	}
	return nil
}

// checkSpecOp checks an operation on specialization constants as if it were in code.
func (m *module) checkSpecOp(in *instruction) error {
	op := in.words[0]
	rule, known := rules[op]
	arithmetic := op >= opSNegate && op <= opSMod || op >= opLogicalEqual && op <= opSLessThanEqual || op >= opShiftRightLogical && op <= opNot
	moves := op == opVectorShuffle || op == opCompositeExtract || op == opCompositeInsert || op == opQuantizeToF16
	if !known || !moves && (!arithmetic || rule.form[0] == 'f') {
		return in.damaged("cannot do opcode %d", op)
	}
	inner := &instruction{at: in.at, op: op, rule: rule, typ: in.typ, words: in.words[1:]}
	if err := m.readOperands(inner, rule.form, inner.words); err != nil {
		return err
	}
	if slices.ContainsFunc(inner.args, func(arg *instruction) bool { return !arg.constant() }) {
		return in.fits(false)
	}
	return m.checkValue(inner)
}
