package drawlist

import (
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/shader"
)

// prepassPipeline returns the pipeline that draws only the depth of a source that is shaded with a key. It
// takes the same sets. It is null if the view has no prepass, or if the source has no surface to give it.
func (l *Lists) prepassPipeline(from source, key pipeline.Key) (p gpu.Pipeline) {
	if key.Features&shader.AmbientOcclusion == 0 || from.blends() || key.Topology != asset.Triangles || l.err != nil {
		return p
	}
	p, l.err = l.pipelines.Mesh(from.material.Program, pipeline.Key{
		Features: key.Features&^l.query.Key.Features | shader.Unlit | shader.DepthPass, Samples: 1, Vertex: key.Vertex, Indexed: key.Indexed,
	})
	return p
}
