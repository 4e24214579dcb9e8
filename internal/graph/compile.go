package graph

import (
	"math/bits"

	"github.com/plateau/plateau/internal/gpu"
)

// A step is a group of barriers, followed by nodes that need no barrier between
// them: one node, or all the nodes that share a render pass.
type step struct {
	barriers span
	nodes    span // It may include nodes that were dropped.
	targets  [gpu.MaxColorTargets + 1]attachment
	count    int // of targets
	resolves bool
}

type attachment struct {
	Target
	store   bool
	resolve Resource
}

// A barrier transitions mip levels of a resource to their next use.
type barrier struct {
	resource Resource
	levels   gpu.Levels
	from, to gpu.Use // An image knows its own last use, so from is set only for a buffer.
	discard  bool
}

// levelState is how a level was last used in this frame.
type levelState struct {
	use    gpu.Use
	layers uint64 // those that have been drawn into since the last barrier
}

// Compile plans the frame.
func (g *Graph) Compile() {
	g.dropUnread()
	for i := range g.nodes {
		n := &g.nodes[i]
		if !n.live {
			continue
		}
		if len(g.steps) == 0 || !g.canJoin(&g.steps[len(g.steps)-1], n) {
			g.steps = append(g.steps, step{barriers: span{first: len(g.barriers)}, nodes: span{first: i}})
		}
		s := &g.steps[len(g.steps)-1]
		g.join(s, n)
		s.nodes.end, s.barriers.end = i+1, len(g.barriers)
	}
	for i := range g.steps {
		nodes := g.steps[i].nodes
		for a := range g.liveAccesses(nodes) {
			g.at(a.Image).lend(nodes.first, nodes.end-1)
		}
	}
}

func (r *resource) lend(first, last int) {
	if r.last < r.first {
		r.first, r.last = first, last
	}
	r.first, r.last = min(r.first, first), max(r.last, last)
}

// writes reports whether an access changes its resource. A resolve only reads its source, though that is attached.
func (n *node) writes(a *access) bool {
	return a.use.Writes() && (n.kind != resolveNode || a.role == resolved)
}

// dropUnread goes backwards through the nodes, and keeps those that write what is needed later.
func (g *Graph) dropUnread() {
	for i := range g.resources {
		if r := &g.resources[i]; r.imported {
			r.needed, r.written = r.allLevels(), r.allLevels()
		}
	}
	for i := len(g.nodes) - 1; i >= 0; i-- {
		n := &g.nodes[i]
		accesses := g.accessesOf(n)
		n.live = n.kind == leaveNode
		for k := range accesses {
			a := &accesses[k]
			a.neededAfter = g.at(a.Image).needed&a.levels != 0
			n.live = n.live || n.writes(a) && a.neededAfter
		}
		for k := 0; n.live && k < len(accesses); k++ {
			switch a, r := &accesses[k], g.at(accesses[k].Image); {
			case a.Load == Keep:
				r.needed |= a.levels
			case r.shape.Layers == 1 && n.area == r.shape.Bounds(a.Level) && !r.imported:
				r.needed &^= a.levels
			}
		}
	}
}

func (g *Graph) liveAccesses(nodes span) func(yield func(*access) bool) {
	return func(yield func(*access) bool) {
		for i := nodes.first; i < nodes.end; i++ {
			for k := g.nodes[i].accesses.first; g.nodes[i].live && k < g.nodes[i].accesses.end; k++ {
				if !yield(&g.accesses[k]) {
					return
				}
			}
		}
	}
}

// find gives the position of a target among a step's attachments, or -1.
func (s *step) find(t *Target) int {
	for i := range s.count {
		if own := &s.targets[i]; own.Image == t.Image && own.Level == t.Level && own.Layer == t.Layer {
			return i
		}
	}
	return -1
}

// canJoin reports whether a node can continue a step's render pass, with the
// node's barriers placed before the render pass begins.
func (g *Graph) canJoin(s *step, n *node) bool {
	if s.count == 0 || n.area != g.nodes[s.nodes.first].area || n.kind == copyNode || n.kind == passNode && s.resolves {
		return false
	}
	if g.Timed && n.kind == passNode && n.name != "" && n.name != g.nodes[s.nodes.first].name {
		return false
	}
	attachments := 0
	for k := range g.accessesOf(n) {
		a := &g.accessesOf(n)[k]
		if a.role == attached {
			at := s.find(&a.Target)
			if at < 0 || a.Load == Clear || n.kind == passNode && at != attachments || s.targets[at].resolve != 0 {
				return false
			}
			attachments++
			continue
		}
		for earlier := range g.liveAccesses(s.nodes) {
			if earlier.Image == a.Image && earlier.levels&a.levels != 0 && (earlier.use != a.use || a.use.Writes()) {
				return false
			}
		}
	}
	return n.kind == resolveNode || attachments == s.count
}

// join adds a node's attachments and barriers to a step.
func (g *Graph) join(s *step, n *node) {
	var source *attachment
	for k := range g.accessesOf(n) {
		a := &g.accessesOf(n)[k]
		r, at := g.at(a.Image), s.find(&a.Target)
		if a.role != attached || at < 0 {
			g.order(a)
		}
		if a.role == attached && at < 0 {
			at, s.targets[s.count] = s.count, attachment{Target: a.Target}
			if s.count++; a.Load == Keep && r.written&a.levels == 0 {
				s.targets[at].Load = Overwrite
			}
		}
		switch a.role {
		case attached:
			source = &s.targets[at]
			source.store = a.neededAfter
		case resolved:
			source.resolve, s.resolves = a.Image, true
		}
		if a.use.Writes() {
			r.written |= a.levels
		}
	}
}

// order adds the barriers that an access needs. Two reads of one kind need none between them, and nor
// do render passes into different layers.
func (g *Graph) order(a *access) {
	r, layer := g.at(a.Image), ^uint64(0)
	if a.role == attached && a.Layer < 64 {
		layer = 1 << a.Layer
	}
	from := r.state[0].use
	var first, again gpu.Levels
	for levels := a.levels; levels != 0; levels &= levels - 1 {
		level := bits.TrailingZeros16(uint16(levels))
		state := &r.state[level]
		switch {
		case state.use == gpu.Unused:
			first |= 1 << level
		case state.use != a.use || a.use.Writes() && state.layers&layer != 0:
			again |= 1 << level
		default:
			state.layers |= layer
			continue
		}
		*state = levelState{a.use, layer}
	}
	// The barrier that opens a frame covers the first use of a buffer.
	if first != 0 && !r.isBuffer() {
		g.barriers = append(g.barriers, barrier{resource: a.Image, levels: first, to: a.use, discard: !r.imported})
	}
	if again != 0 {
		g.barriers = append(g.barriers, barrier{resource: a.Image, levels: again, from: from, to: a.use})
	}
}
