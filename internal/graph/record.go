package graph

import "github.com/plateau/plateau/internal/gpu"

// Prepare calls the Prepare method of each node that was not dropped.
func (g *Graph) Prepare() error {
	for i := range g.nodes {
		if n := &g.nodes[i]; n.live && n.pass != nil {
			if err := n.pass.Prepare(n.tag); err != nil {
				return err
			}
		}
	}
	return nil
}

// Record records the frame. Steps that follow each other under one name are labelled and timed as one.
func (g *Graph) Record(e *gpu.Encoder) {
	// Uploads must finish first, and so must earlier frames that use the buffers
	// which this frame writes.
	e.BufferBarrier(gpu.Anything, gpu.Anything)
	open := ""
	for i := range g.steps {
		s := &g.steps[i]
		if name := g.nodes[s.nodes.first].name; name != open && name != "" {
			e.EndPass()
			e.BeginPass(name)
			open = name
		}
		for _, b := range g.barriers[s.barriers.first:s.barriers.end] {
			if r := g.at(b.resource); r.isBuffer() {
				e.BufferBarrier(b.from, b.to)
			} else {
				e.ImageBarrier(r.image, b.levels, b.to, b.discard)
			}
		}
		g.recordStep(e, s)
	}
	e.EndPass()
}

func (g *Graph) recordStep(e *gpu.Encoder, s *step) {
	e.FlushBarriers()
	if s.count > 0 {
		pass := gpu.RenderPass{Area: g.nodes[s.nodes.first].area}
		for _, t := range s.targets[:s.count] {
			a := gpu.Attachment{
				View: g.Image(t.Image).Part(t.Level, t.Layer), Store: t.store, ClearColor: t.ClearColor,
				Load: [...]gpu.LoadOp{Keep: gpu.Load, Clear: gpu.Clear, Overwrite: gpu.Discard}[t.Load],
			}
			if t.resolve != 0 {
				a.Resolve = g.Image(t.resolve).Part(0, 0)
			}
			pass.Attach(a, g.at(t.Image).shape.IsDepth())
		}
		e.BeginRenderPass(&pass)
		defer e.EndRenderPass()
	}
	for i := s.nodes.first; i < s.nodes.end; i++ {
		switch n := &g.nodes[i]; {
		case n.live && n.pass != nil:
			n.pass.Record(e, n.tag)
		case n.live && n.kind == copyNode:
			ends := g.accessesOf(n)
			e.CopyImage(g.Image(ends[1].Image), g.Image(ends[0].Image), 0, n.area)
		}
	}
}
