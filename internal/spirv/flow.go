package spirv

import "slices"

// checkFlow checks that a function's branches nest, and that each value is made on every path to its uses.
func (m *module) checkFlow(f *function) error {
	for _, b := range f.blocks {
		for _, id := range b.end.targets() {
			next := m.blockOf(f, id)
			if next == nil || next == f.blocks[0] {
				return b.end.damaged("cannot go to %%%d", id)
			}
			if n := len(next.previous); n == 0 || next.previous[n-1] != b {
				b.next, next.previous = append(b.next, next), append(next.previous, b)
			}
		}
	}
	if err := m.walk(f.blocks[0], f.blocks[0].end, &construct{}); err != nil {
		return err
	}
	findDominators(f)
	for _, b := range f.blocks {
		for _, in := range b.code {
			if in.op == opPhi {
				if err := m.checkPhi(in); err != nil {
					return err
				}
			}
			for _, arg := range in.args {
				if !arg.reaches(b) {
					return in.damaged("uses %%%d, which is not made on every path to it", arg.id)
				}
			}
		}
	}
	return nil
}

func (in *instruction) targets() (ids []uint32) {
	switch in.op {
	case opBranch:
		return in.words
	case opBranchConditional:
		return in.words[1:3]
	case opSwitch:
		for i := 1; i < len(in.words); i += 2 {
			ids = append(ids, in.words[i])
		}
	}
	return ids
}

func (m *module) blockOf(f *function, id uint32) *block {
	if label := m.ids[id]; label != nil && label.op == opLabel && label.within == f {
		return label.block
	}
	return nil
}

// A construct is a selection, a loop's body or its continuing part, or a whole function.
type construct struct {
	merge      *block // where it ends
	again      *block // where a continue, or the back edge, goes
	loopMerge  *block
	breakMerge *block // of the innermost switch or loop
	continuing bool   // so the only way out is at the back edge
}

func (c *construct) leavesTo(b *block) bool {
	return b == c.merge || b == c.again || b == c.loopMerge || b == c.breakMerge
}

// walk follows a branch within a construct. Every block must belong to one construct alone, and the
// only way back must be a loop's.
func (m *module) walk(b *block, from *instruction, c *construct) error {
	switch {
	case c.leavesTo(b) || b.construct == c && !b.walking:
		return nil
	case b.construct != nil:
		return from.damaged("leads to %%%d, against the nesting of loops and selections", b.label.id)
	}
	b.construct, b.walking = c, true
	defer func() { b.walking = false }()
	leaves := len(b.next) == 0 && b.end.op != opUnreachable || slices.Contains(b.next, c.loopMerge)
	if c.continuing && leaves && !slices.Contains(b.next, c.again) {
		return b.end.damaged("leaves the continuing part of a loop")
	}
	if b.merge == nil {
		if len(b.next) > 1 && !slices.ContainsFunc(b.next, c.leavesTo) {
			return b.end.damaged("forks, and never says where the paths meet")
		}
		return m.walkOn(b, c)
	}

	f := b.label.within
	merge := m.blockOf(f, b.merge.words[0])
	if merge == nil || merge.taken || merge.construct != nil {
		return b.merge.fits(false)
	}
	merge.taken = true
	inner := *c
	if inner.merge = merge; b.end.op == opSwitch {
		inner.breakMerge = merge
	}
	if b.merge.op == opLoopMerge {
		again := m.blockOf(f, b.merge.words[1])
		if again == nil || again == merge {
			return b.merge.fits(false)
		}
		inner = construct{merge, again, merge, merge, false}
		if err := m.walk(again, b.merge, &construct{merge, b, merge, merge, true}); err != nil {
			return err
		}
		backEdges := 0
		for _, p := range b.previous {
			if p.construct == again.construct && (again != b || p == b) {
				backEdges++
			}
		}
		if backEdges != 1 {
			return b.merge.damaged("has %d ways back", backEdges)
		}
	}
	if err := m.walkOn(b, &inner); err != nil {
		return err
	}
	return m.walk(merge, b.merge, c)
}

func (m *module) walkOn(b *block, c *construct) error {
	for _, next := range b.next {
		if err := m.walk(next, b.end, c); err != nil {
			return err
		}
	}
	return nil
}

// findDominators gives each reachable block the last block that every path to it goes through. As
// the branches nest, one pass in reverse postorder is enough.
func findDominators(f *function) {
	var finished []*block
	var visit func(b *block)
	visit = func(b *block) {
		b.order = -1
		for _, next := range b.next {
			if next.order == 0 {
				visit(next)
			}
		}
		finished = append(finished, b)
	}
	visit(f.blocks[0])
	slices.Reverse(finished)
	for i, b := range finished {
		b.order = i + 1
		for _, p := range b.previous {
			if p.order <= 0 || p == b {
				continue
			}
			if b.dominator == nil {
				b.dominator = p
			}
			for p != b.dominator {
				if p.order > b.dominator.order {
					p = p.dominator
				} else {
					b.dominator = b.dominator.dominator
				}
			}
		}
	}
}

// reaches reports whether a value is made on every path to the end of a block.
func (in *instruction) reaches(b *block) bool {
	if in.block == nil || b.order == 0 {
		return true
	}
	for b != nil && b.order > in.block.order {
		b = b.dominator
	}
	return b == in.block
}

// checkPhi checks that a phi has one value from each block that leads to its own.
func (m *module) checkPhi(in *instruction) error {
	left := slices.Clone(in.block.previous)
	for pair := range slices.Chunk(in.words, 2) {
		value, from := m.ids[pair[0]], slices.Index(left, m.blockOf(in.within, pair[1]))
		if from < 0 || !value.value() || value.typ != in.typ || value.within != nil && value.within != in.within || !value.reaches(left[from]) {
			return in.fits(false)
		}
		left = slices.Delete(left, from, from+1)
	}
	return in.fits(len(left) == 0)
}
