package spirv

import (
	"math/bits"
	"slices"
)

type function struct {
	*instruction
	signature  *dataType
	parameters int
	blocks     []*block
	calls      []*instruction

	entered, left bool // while calls are followed
}

// A block is instructions that run from a label to a branch.
type block struct {
	label      *instruction
	code       []*instruction
	begun      bool         // it has more than variables and phis
	merge, end *instruction // merge is nil unless the block heads a loop or a selection

	next, previous []*block
	order          int // from 1, with every block after those that lead to it, loops aside; 0 if unreachable
	dominator      *block
	construct      *construct
	walking, taken bool // taken: as the merge block of a header
}

func ends(op uint32) bool {
	return op >= opBranch && op <= opUnreachable || op == opTerminateInvocation
}

// place puts an instruction in its function and its block.
func (m *module) place(in *instruction) error {
	f := m.open
	if (f == nil) != (in.op == opFunction) {
		return in.damaged("is out of place: a function is not open, or not closed")
	}
	if in.op == opFunction {
		const controls = 0xf
		m.open = &function{instruction: in, signature: in.args[0].declares}
		m.functions = append(m.functions, m.open)
		return in.fits(in.args[0].op == opTypeFunction && m.open.signature.element == in.typ && in.words[0] <= controls)
	}
	in.within = f
	var b *block
	if len(f.blocks) > 0 && f.blocks[len(f.blocks)-1].end == nil {
		b = f.blocks[len(f.blocks)-1]
	}
	if between := in.op == opFunctionParameter || in.op == opLabel || in.op == opFunctionEnd; between != (b == nil) {
		return in.damaged("is out of place: a block is not open, or not closed")
	}
	switch in.op {
	case opFunctionParameter:
		f.parameters++
		return in.fits(len(f.blocks) == 0 && f.parameters <= len(f.signature.members) && in.typ.is(f.signature.members[f.parameters-1]))
	case opLabel:
		in.block = &block{label: in}
		f.blocks = append(f.blocks, in.block)
		return nil
	case opFunctionEnd:
		m.open = nil
		return in.fits(len(f.blocks) > 0 && f.parameters == len(f.signature.members))
	}
	return b.add(in)
}

func (b *block) add(in *instruction) error {
	f, w := in.within, in.words
	// Variables and phis come first in their block, with nothing before them but debug information.
	leads := !b.begun
	b.begun = b.begun || in.op != opVariable && in.op != opPhi && (in.op != opExtInst || in.value())
	ok := true
	if b.merge != nil {
		ok = in.op == opBranchConditional || in.op == opBranch && b.merge.op == opLoopMerge || in.op == opSwitch && b.merge.op == opSelectionMerge
	}
	if in.block, b.code = b, append(b.code, in); ends(in.op) {
		b.end = in
	}
	switch in.op {
	case opVariable:
		ok = ok && leads && b == f.blocks[0]
	case opPhi:
		ok = ok && leads && len(w)%2 == 0
	case opSelectionMerge:
		const dontFlatten = 2
		b.merge, ok = in, ok && w[1] <= dontFlatten
	case opLoopMerge:
		const controls, withOperand = 0x1ff, 0x1f8
		b.merge, ok = in, ok && w[2] <= controls && len(w) == 3+bits.OnesCount32(w[2]&withOperand)
	case opBranchConditional:
		ok = ok && (len(w) == 3 || len(w) == 5)
	case opSwitch:
		ok = ok && b.merge != nil && len(w)%2 == 0
	case opReturn:
		ok = ok && f.typ.op == opTypeVoid
	case opReturnValue:
		ok = ok && f.typ == in.args[0].typ
	case opFunctionCall:
		f.calls = append(f.calls, in)
	}
	if !ok {
		return in.damaged("does not fit its block")
	}
	return nil
}

// checkCalls checks that every call suits its function, and that none is recursive.
func (m *module) checkCalls() error {
	byID := map[uint32]*function{}
	for _, f := range m.functions {
		byID[f.id] = f
	}
	var follow func(f *function) error
	follow = func(f *function) error {
		if f.left {
			return nil
		}
		f.entered = true
		for _, call := range f.calls {
			callee := byID[call.words[0]]
			passes := func(arg *instruction, parameter *dataType) bool { return arg.typ.is(parameter) }
			switch {
			case callee == nil || callee.typ != call.typ || !slices.EqualFunc(call.args, callee.signature.members, passes):
				return call.fits(false)
			case callee.entered && !callee.left:
				return call.damaged("is recursive")
			}
			if err := follow(callee); err != nil {
				return err
			}
		}
		f.left = true
		return nil
	}
	for _, f := range m.functions {
		if err := follow(f); err != nil {
			return err
		}
	}
	return nil
}
