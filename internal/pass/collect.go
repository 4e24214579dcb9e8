package pass

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/blueprint"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// A draw is one instanced call.
type draw struct {
	pipeline  vk.Pipeline
	mesh      *stage.Mesh
	material  *stage.Material
	instances *gpu.Buffer // nil for the gathered rows
	constants drawConstants
}

// drawConstants is the Draw block of shaders/plateau/v1/vertex.glsl.
type drawConstants struct {
	placement                      affine.Matrix
	cell                           mgl32.Vec3
	sway                           float32
	fade                           mgl32.Vec2
	restPose, palette, weights     uint32
	targets, vertices, morphStride uint32
}

// A call is a draw with its range of instances, and what it is sorted by.
type call struct {
	draw         uint32
	first, count uint32
	mirrored     bool
	side         side
	order        int
	distance     float32
	state        uint64 // calls that agree in it bind the same pipeline and, most likely, the same material
	item         item   // of a blended actor, until its place among the items is known
}

// An item tells the gather pass which actor, and which matrix of its pose, make one instance.
type item struct{ actor, placement uint32 }

const noPlacement = ^uint32(0)

// The collector finds what a lens sees, and lists the calls that draw it.
type collector struct {
	stage *stage.Stage
	draws []draw
	calls []call
	items []item

	windSpeed float32

	// Of the scene being collected.
	view        *View
	frustum     cull.Frustum
	variant     stage.Variant
	blended     []call
	readsBehind bool
	err         error

	actorLists
}

func (c *collector) reset(s *stage.Stage) {
	c.stage, c.draws, c.calls, c.items, c.err = s, c.draws[:0], c.calls[:0], c.items[:0], nil
}

func (c *collector) forget() {
	clear(c.draws)
	c.view = nil
}

// collect fills in a scene's opaque calls, and leaves the rest in c.blended. It reports whether any
// of them reads the opaque scene.
func (c *collector) collect(sc *scene, view *View, toClip *mgl32.Mat4, v stage.Variant) (readsBehind bool, err error) {
	c.view, c.variant, c.blended, c.readsBehind = view, v, c.blended[:0], false
	c.frustum.Set(toClip, view.Eye)
	first := len(c.calls)
	c.collectActors()
	c.collectLayers(c.stage.Terrains.Items)
	c.collectLayers(c.stage.Layers.Items)

	sc.opaque = run{first, len(c.calls)}
	slices.SortFunc(c.calls[first:], func(a, b call) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.state, b.state), cmp.Compare(a.distance, b.distance), cmp.Compare(a.draw, b.draw))
	})
	return c.readsBehind, c.err
}

// addDraw starts a draw of a mesh in a material, and returns a call of it with no instances. It
// reports false if this scene leaves the mesh out.
func (c *collector) addDraw(mesh *stage.Mesh, material *stage.Material, group *blueprint.Group, features variant.Features) (call, bool) {
	layout := &mesh.Layout
	shadow := c.variant.Features&variant.ShadowPass != 0
	switch {
	case layout.Vertices == 0, !c.stage.Ready(material.Ticket), c.err != nil:
		return call{}, false
	case shadow && (material.NoShadow || material.Features&variant.Blended != 0 || layout.Topology != asset.Triangles):
		return call{}, false
	}
	d := draw{mesh: mesh, material: material}
	features |= layout.Features | material.Features
	if group == nil || !group.Skinned {
		features &^= variant.Skin | variant.Skin8
	}
	if group == nil || !group.Morphed {
		features &^= variant.Morph
	} else {
		d.constants = drawConstants{weights: group.FirstWeight, targets: layout.Targets, vertices: layout.Vertices, morphStride: layout.MorphStride}
	}
	if d.pipeline, c.err = meshPipeline(c.stage, material.Program, c.variant, features, layout.Topology); c.err != nil {
		return call{}, false
	}
	c.readsBehind = c.readsBehind || material.ReadsBehind
	c.draws = append(c.draws, d)
	return call{draw: uint32(len(c.draws) - 1), order: material.Order, state: uint64(d.pipeline)<<24 | uint64(material.Set.Handle)>>4&(1<<24-1)}, true
}

// addPart is addDraw for one of a model's groups.
func (c *collector) addPart(m *stage.Model, index int, override stage.Ref, features variant.Features) (call, bool) {
	s, part, group := c.stage, m.Parts[index], &m.Groups[index]
	if override != 0 {
		part.Material = override.Slot()
	}
	next, ok := c.addDraw(&s.Meshes.Items[part.Mesh], &s.Materials.Items[part.Material], group, features)
	if ok && group.Skinned {
		c.draws[next.draw].constants.palette = m.Offset(group.Slots[0])
	}
	return next, ok
}

func (c *collector) blends(next *call) bool {
	return c.draws[next.draw].material.Features&variant.Blended != 0
}
