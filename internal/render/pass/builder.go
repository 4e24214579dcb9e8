// Package pass is what every pass builds on: a graph, the pipelines, descriptor sets that last for
// one run of the graph, and the draw of one triangle over a target.
package pass

import (
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/shader"
)

// A Builder collects the nodes of one run of a graph.
type Builder struct {
	Device    *gpu.Device
	Pipelines *pipeline.Library
	Graph     graph.Graph

	sets    []gpu.Set
	screens screenPass
}

// NewSet makes a descriptor set that is freed with this run. So no set outlives what it names, which MoltenVK requires.
func (b *Builder) NewSet(set *shader.Set, descriptors []gpu.Descriptor) (gpu.Set, error) {
	made, err := b.Pipelines.NewSet(set, descriptors)
	b.sets = append(b.sets, made)
	return made, err
}

// Prepare compiles the graph, and makes everything that recording it will need.
func (b *Builder) Prepare() error {
	b.Graph.Compile()
	if err := b.Graph.Allocate(b.Device); err != nil {
		return err
	}
	return b.Graph.Prepare()
}

// RunNow records the graph among the uploads, and ends the run. It is for work that is done when a resource is made.
func (b *Builder) RunNow() error {
	defer b.End()
	err := b.Prepare()
	if err == nil {
		err = b.Device.Uploader.Begin()
	}
	if err == nil {
		b.Graph.Record(b.Device.Uploader.Encoder())
	}
	return err
}

// End lets go of all that belonged to the run, whether or not it was recorded.
func (b *Builder) End() {
	for i := range b.sets {
		b.Device.RetireSet(&b.sets[i])
	}
	clear(b.screens.draws)
	b.sets, b.screens.draws = b.sets[:0], b.screens.draws[:0]
	b.Graph.Reset()
}

// Trim frees the pooled images, and the storage that past runs took.
func (b *Builder) Trim() {
	b.Graph.Trim(b.Device)
	b.sets, b.screens = nil, screenPass{}
}
