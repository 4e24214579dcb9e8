package drawlist

import (
	"cmp"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
)

// A State is all that must be bound for a draw. Draws whose states are equal can be one call.
type State struct {
	Pipeline gpu.Pipeline
	Prepass  gpu.Pipeline // It draws only depth, and is null for what no depth prepass draws.
	// Material is a material or, if Indexed, a page of the table of materials. It is absent for a caster that reads none.
	Material    table.Ref
	Indexed     bool
	V1          bool // Its pipeline takes the sets of version 1.
	TwoSided    bool // No faces are culled.
	CullFront   bool
	WideIndices bool
	readsBehind bool
	Topology    asset.Topology
	Order       int
	Morphs      gpu.Set

	Vertices  gpu.Span
	Indices   gpu.Span // It is null for a mesh that has none.
	Instances gpu.Span // It is null for the gathered rows.
	Constants shader.Draw
}

// A draw is a mesh in a state. Actors that agree in it are instances of one command.
type draw struct {
	state   uint32          // in the cache's states
	row     Part            // the material's share of each item's Part
	command gpu.IndexedDraw // without its instances
}

// A source is a mesh in a material, as a group of a model or by itself.
type source struct {
	mesh     *resource.Mesh
	material *resource.Material
	slot     uint32 // of the material
	model    *resource.Model
	group    *modeldata.Group
	// refracts says that the query shades it from a picture of the opaque scene.
	refracts bool
	outline  bool // The query draws only its shape, into the mask of outlines.
}

func (l *Lists) meshSource(mesh *resource.Mesh, material uint32) source {
	m := &l.resources.Materials.Items[material]
	refracts := m.Features&shader.Transmission != 0 && l.query.Key.Features&(shader.ShadowPass|shader.MotionPass|shader.ProbeCapture) == 0
	outline := l.query.Key.Features&shader.OutlinePass != 0
	return source{mesh: mesh, material: m, slot: material, refracts: refracts, outline: outline}
}

// partSource is one of a model's groups, perhaps with a material in place of its own.
func (l *Lists) partSource(m *resource.Model, index int, override table.Ref) source {
	part := m.Parts[index]
	if override != 0 {
		part.Material = override.Slot()
	}
	from := l.meshSource(&l.resources.Meshes.Items[part.Mesh], part.Material)
	from.model, from.group = m, &m.Groups[index]
	return from
}

// blends reports whether a source shows what is behind it, and so is drawn after all that is opaque.
func (s source) blends() bool {
	return !s.outline && (s.refracts || s.material.Features&shader.Blended != 0)
}

// An outcome says whether a query draws a source.
type outcome uint8

const (
	drawn   outcome = iota
	leftOut         // The query never draws it as it is.
	waiting         // Its upload or its pipeline is pending.
)

// pipeline returns the pipeline that draws a source in the current query, with its key. It does not wait for uploads.
func (l *Lists) pipeline(from source, features shader.Features) (p gpu.Pipeline, key pipeline.Key, result outcome) {
	layout, material := &from.mesh.Layout, from.material
	if layout.Vertices == 0 || l.isShadow() && (material.NoShadow || from.blends() || layout.Topology != asset.Triangles) {
		return p, key, leftOut
	}
	if l.query.Key.Features&(shader.MotionPass|shader.ProbeCapture) != 0 && from.blends() {
		return p, key, leftOut
	}
	if l.query.Key.Features&shader.DepthPass != 0 && (from.blends() || layout.Topology != asset.Triangles) || from.outline && material.Additive {
		return p, key, leftOut
	}
	program, own := material.Program, material.Features
	if from.outline && program.Version == shader.V1 {
		program, own = pipeline.Standard, own&shader.TwoSided
	}
	features |= layout.Features | own
	if l.isShadow() && features&shader.Transmission != 0 {
		features |= shader.Masked // Its clear parts are cut out.
	}
	if from.group == nil && features&(shader.Streamed|shader.Custom) == shader.Streamed {
		features &^= shader.Extras // A terrain's vertex colours are the weights of layers, which this material lacks.
	}
	if from.group == nil || !from.group.Skinned {
		features &^= shader.Skin | shader.Skin8
	}
	if from.group == nil || !from.group.Morphed {
		features &^= shader.Morph
	}
	key = l.query.Key
	key.Features, key.Topology, key.Vertex = key.Features|features, layout.Topology, layout.Format()
	// The gather pass gives each instance its material's row, and streamed instances do not go through it.
	key.Indexed = l.resources.Table.Indexed && material.Program == pipeline.Standard && features&(shader.Streamed|shader.Extensions) == 0 && readsMaterial(key.Features)
	if l.err == nil {
		p, l.err = l.pipelines.Mesh(program, key)
	}
	if p.Handle == 0 {
		return p, key, waiting
	}
	return p, key, drawn
}

// readsMaterial is false for an opaque caster in the standard shader, so that such casters are batched by mesh alone.
// Nor does the standard shader read one for motion.
func readsMaterial(f shader.Features) bool {
	if f&shader.MotionPass != 0 {
		return f&shader.Custom != 0
	}
	return f&shader.ShadowPass == 0 || f&(shader.Masked|shader.Custom) != 0
}

// resolve works out how the current query draws a source. The draw's state is left for the caller to number.
func (l *Lists) resolve(from source, features shader.Features) (s State, d draw, result outcome) {
	mesh, material, layout := from.mesh, from.material, &from.mesh.Layout
	if !l.resources.Ready(material.Ticket) {
		return s, d, waiting
	}
	p, key, result := l.pipeline(from, features)
	if result != drawn {
		return s, d, result
	}
	s = State{
		Pipeline: p, Prepass: l.prepassPipeline(from, key), Indexed: key.Indexed, WideIndices: layout.WideIndices, Topology: layout.Topology,
		Morphs:   cmp.Or(mesh.Morphs, l.resources.Fallbacks.NoMorphs),
		TwoSided: key.Features&(shader.TwoSided|shader.ProbeCapture) != 0,
	}
	if l.isShadow() {
		// A wall with one side must not let the sun through from behind. A solid's front faces hide all of its back faces.
		s.TwoSided = !layout.Solid || readsMaterial(key.Features)
	}
	s.CullFront = material.CullFront && !l.isShadow()
	// The motion and the outline of a material of version 1 are drawn by the renderer's own shader, which cannot bind its set.
	if v1 := material.Program.Version == shader.V1; readsMaterial(key.Features) && (!v1 || key.Features&(shader.MotionPass|shader.OutlinePass) == 0) {
		s.V1 = v1
		s.Material, s.Order, s.readsBehind = table.RefTo(from.slot), material.Order, material.ReadsBehind
	}
	if key.Indexed {
		s.Material, d.row = table.RefTo(from.slot/shader.PageMaterials), Part(1+from.slot%shader.PageMaterials)<<placementBits
	}
	if key.Features&shader.Morph != 0 {
		s.Constants = shader.Draw{Weights: from.group.FirstWeight, Targets: layout.Targets, Vertices: layout.Vertices, MorphStride: layout.MorphStride}
	}
	if from.group != nil && from.group.Skinned {
		s.Constants.Palette = from.model.Offset(from.group.Slots[0])
	}

	s.Vertices, d.command.Indices = mesh.Buffer.Span(layout.VertexOffset, 0), cmp.Or(layout.Indices, layout.Vertices)
	if layout.Indices > 0 {
		s.Indices = mesh.Buffer.Span(layout.IndexOffset, 0)
	}
	// Meshes that share a buffer share its binding. A game's shader may count on gl_VertexIndex starting from 0.
	if stride := uint64(key.Vertex.Stride()); layout.Shareable() && key.Features&shader.Custom == 0 && s.Vertices.Offset%stride == 0 {
		indexBytes := uint64(2)
		if layout.WideIndices {
			indexBytes = 4
		}
		d.command.BaseVertex, d.command.FirstIndex = int32(s.Vertices.Offset/stride), uint32(s.Indices.Offset/indexBytes)
		s.Vertices.Offset, s.Indices.Offset = 0, 0
	}
	return s, d, drawn
}
