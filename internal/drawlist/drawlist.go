// Package drawlist finds what a camera or a light sees of a scene, and lists the calls that draw it,
// batched and sorted. It calls no driver.
package drawlist

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/table"
)

// A Draw is a mesh in a material.
type Draw struct {
	Pipeline  gpu.Pipeline
	Mesh      *resource.Mesh
	Material  *resource.Material
	Instances *gpu.Buffer // It is nil for the gathered rows.
	Constants shader.Draw
}

// A Call is a draw with its range of instances, and what it is sorted by.
type Call struct {
	Draw         uint32
	First, Count uint32
	Mirrored     bool
	Side         Side
	Order        int
	Distance     float32
	state        uint64 // Calls that agree in it bind the same pipeline and, most likely, the same material.
	item         Item   // of a blended actor, until its place among the items is known
}

// An Item tells the gather pass which actor, and which matrix of its pose, make one instance.
type Item struct{ Actor, Placement uint32 }

// NoPlacement is the Placement of an item that has only its actor's transform.
const NoPlacement = ^uint32(0)

// A Range is a range of a list.
type Range struct{ First, End int }

// Pipelines gives the pipeline for a mesh in a material's program.
type Pipelines interface {
	Mesh(p *pipeline.Program, key pipeline.Key) (gpu.Pipeline, error)
}

// A Query says what to list.
type Query struct {
	Eye, Forward mgl32.Vec3 // of the camera, also for a light
	ToClip       mgl32.Mat4 // from positions relative to Eye
	Mask         uint32
	Key          pipeline.Key // the view's share of each pipeline's key
	WindSpeed    float32
	Culler       Culler // It is nil to list all that is in the frustum.
}

// A Culler leaves out things in a query's frustum that cannot change the picture. Its answers may differ in every frame.
type Culler interface {
	// Actors takes the place of scene.Actors.Query.
	Actors(f *cull.Frustum, dst []uint32) []uint32
	// Hides reports whether all within a box, in world space, can be left out.
	Hides(b affine.Box) bool
}

// Lists are the draws of one frame, for all its views and lights. They keep their storage from frame to frame.
type Lists struct {
	Draws []Draw
	Calls []Call
	Items []Item

	// These are of the last query.
	Blended     []Call // from back to front, for AppendBlended
	ReadsBehind bool   // One of its materials reads the opaque scene.

	scene     *scene.Scene
	resources *resource.Store
	pipelines Pipelines
	query     Query
	frustum   cull.Frustum
	err       error

	actorLists
}

// The lists start with room for a busy frame, so that they make no garbage late in play.
const usualDraws, usualInstances = 512, 4096

// New returns empty lists of a scene.
func New(s *scene.Scene, pipelines Pipelines) *Lists {
	return &Lists{
		scene: s, resources: s.Resources, pipelines: pipelines,
		Draws: make([]Draw, 0, usualDraws), Calls: make([]Call, 0, usualDraws), Blended: make([]Call, 0, usualDraws), Items: make([]Item, 0, usualInstances),
		actorLists: actorLists{visible: make([]uint32, 0, usualInstances), sorted: make([]uint32, 0, usualInstances)},
	}
}

// Reset empties the lists, so that they keep nothing that was released reachable.
func (l *Lists) Reset() {
	clear(l.Draws)
	l.Draws, l.Calls, l.Items, l.Blended, l.err = l.Draws[:0], l.Calls[:0], l.Items[:0], l.Blended[:0], nil
}

// Collect lists what a query sees. It returns the opaque calls, and leaves the rest in Blended.
func (l *Lists) Collect(q *Query) (opaque Range, err error) {
	l.query, l.Blended, l.ReadsBehind = *q, l.Blended[:0], false
	l.frustum.Set(&l.query.ToClip, q.Eye)
	first := len(l.Calls)
	l.collectActors()
	l.collectLayers(l.scene.Terrains.Items)
	l.collectLayers(l.scene.Layers.Items)
	slices.SortFunc(l.Calls[first:], func(a, b Call) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.state, b.state), cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Draw, b.Draw))
	})
	l.sortBlended()
	return Range{first, len(l.Calls)}, l.err
}

// addDraw starts a draw of a mesh in a material, and returns a call of it with no instances. It
// reports false if this query leaves the mesh out.
func (l *Lists) addDraw(mesh *resource.Mesh, material *resource.Material, group *modeldata.Group, features shader.Features) (Call, bool) {
	layout := &mesh.Layout
	shadow := l.query.Key.Features&shader.ShadowPass != 0
	switch {
	case layout.Vertices == 0, !l.resources.Ready(material.Ticket), l.err != nil:
		return Call{}, false
	case shadow && (material.NoShadow || material.Features&shader.Blended != 0 || layout.Topology != asset.Triangles):
		return Call{}, false
	}
	d := Draw{Mesh: mesh, Material: material}
	features |= layout.Features | material.Features
	if group == nil || !group.Skinned {
		features &^= shader.Skin | shader.Skin8
	}
	if group == nil || !group.Morphed {
		features &^= shader.Morph
	} else {
		d.Constants = shader.Draw{Weights: group.FirstWeight, Targets: layout.Targets, Vertices: layout.Vertices, MorphStride: layout.MorphStride}
	}
	key := l.query.Key
	key.Features, key.Topology = key.Features|features, layout.Topology
	if d.Pipeline, l.err = l.pipelines.Mesh(material.Program, key); d.Pipeline.Handle == 0 {
		return Call{}, false
	}
	l.ReadsBehind = l.ReadsBehind || material.ReadsBehind
	l.Draws = append(l.Draws, d)
	call := Call{Draw: uint32(len(l.Draws) - 1), Order: material.Order, state: uint64(d.Pipeline.Handle)<<24 | uint64(material.Set.Handle)>>4&(1<<24-1)}
	if shadow && layout.Solid && features&(shader.Masked|shader.Custom) == 0 {
		call.Side = NearSide // Its front faces hide all of its back faces from the light.
	}
	return call, true
}

// addPart is addDraw for one of a model's groups.
func (l *Lists) addPart(m *resource.Model, index int, override table.Ref, features shader.Features) (Call, bool) {
	s, part, group := l.scene, m.Parts[index], &m.Groups[index]
	if override != 0 {
		part.Material = override.Slot()
	}
	next, ok := l.addDraw(&s.Resources.Meshes.Items[part.Mesh], &s.Resources.Materials.Items[part.Material], group, features)
	if ok && group.Skinned {
		l.Draws[next.Draw].Constants.Palette = m.Offset(group.Slots[0])
	}
	return next, ok
}

func (l *Lists) blends(next *Call) bool {
	return l.Draws[next.Draw].Material.Features&shader.Blended != 0
}
