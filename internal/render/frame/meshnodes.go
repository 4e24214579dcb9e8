package frame

import (
	"image"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/shader"
)

// MeshNodes is the graph.Pass of nodes that draw the opaque calls of a query, and nothing else.
type MeshNodes struct {
	context *Context
	nodes   List[meshNode]
}

type meshNode struct {
	inputs ViewInputs
	sets   ViewSets
	calls  drawlist.Range
}

// Add adds a node that draws what a query lists into an area of targets. The inputs need not have
// Constants or InstanceData.
func (m *MeshNodes) Add(c *Context, name string, q *drawlist.Query, constants *shader.View, inputs ViewInputs, area image.Rectangle, targets ...graph.Target) error {
	calls, err := c.CollectFor(q, constants, &inputs)
	if err != nil {
		return err
	}
	m.context = c
	n := c.Graph.Add(name, m, m.nodes.Add(c, meshNode{inputs: inputs, calls: calls}))
	n.Draw(area, targets...)
	n.Use(c.RowsUse, gpu.VertexInput)
	inputs.Declare(n)
	return nil
}

// Prepare implements graph.Pass.
func (m *MeshNodes) Prepare(tag int) (err error) {
	n := &m.nodes.Items[tag]
	n.sets, err = m.context.ViewSets(&n.inputs)
	return err
}

// Record implements graph.Pass.
func (m *MeshNodes) Record(e *gpu.Encoder, tag int) {
	n := &m.nodes.Items[tag]
	m.context.DrawMeshes(e, n.calls, n.sets)
}
