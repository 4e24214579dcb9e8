// Package drawlist finds what a camera or a light sees of a scene, and lists the calls that draw it,
// batched and sorted. It calls no driver.
package drawlist

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
)

// A Call is draws that follow each other with nothing bound between them.
type Call struct {
	State    *State
	Commands Range
	Mirrored bool
	Side     Side
}

// An Item tells the gather pass to make a row of the instance buffer from a part of an actor.
type Item struct {
	Actor uint32
	Part  Part
	Row   uint32 // Until the query's rows are laid out, it is the item's bin.
}

// A Part has in its low 24 bits the place of a matrix within a pose, or NoPlacement. Above them it has
// 0, or one more than its material's row in a page of the table of materials.
type Part uint32

// NoPlacement is the placement of an item that has only its actor's transform.
const NoPlacement Part = 1<<placementBits - 1

const placementBits = 24

// RunLength is the number of consecutive actors, and of rows, that one of [Lists.Runs] stands for.
const RunLength = 64

// A Range is a range of a list.
type Range struct{ First, End int }

// Pipelines gives the pipeline for a mesh in a material's program.
type Pipelines interface {
	Mesh(p *pipeline.Program, key pipeline.Key) (gpu.Pipeline, error)
	// Generation changes whenever Mesh may give another answer than it did.
	Generation() uint64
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

// Lists are the draws of one frame, for all its views and lights. From frame to frame they keep their
// storage, and how each prototype is drawn.
type Lists struct {
	Calls       []Call
	Commands    []gpu.IndexedDraw // For a mesh without indices, Indices counts its vertices.
	Items, Runs []Item

	// These are of the last query.
	Blended     []Sorted // from back to front, for AppendBlended
	ReadsBehind bool     // One of its materials reads the opaque scene.
	Refracts    bool     // One of them transmits, and so reads its mips too.

	scene     *scene.Scene
	resources *resource.Store
	pipelines Pipelines
	query     Query
	frustum   cull.Frustum
	err       error

	cache   cache
	bins    bins
	actors  actorLists
	patches patchLists
}

// The lists start with room for a busy frame, so that they make no garbage late in play.
const usualDraws, usualInstances = 512, 4096

// New returns empty lists of a scene.
func New(s *scene.Scene, pipelines Pipelines) *Lists {
	return &Lists{
		scene: s, resources: s.Resources, pipelines: pipelines,
		Calls: make([]Call, 0, usualDraws), Blended: make([]Sorted, 0, usualDraws), Items: make([]Item, 0, usualInstances), Runs: make([]Item, 0, usualDraws),
		actors:  actorLists{visible: make([]uint32, 0, usualInstances), sorted: make([]uint32, 0, usualInstances), depths: make([]uint8, 0, usualInstances), runs: make([]uint32, 0, usualDraws)},
		patches: patchLists{states: make([]State, 0, usualDraws), opaque: make([]Sorted, 0, usualDraws)},
	}
}

// Rows is the number of rows that the items and the runs make.
func (l *Lists) Rows() int { return len(l.Items) + RunLength*len(l.Runs) }

// Reset empties the lists for another frame.
func (l *Lists) Reset() {
	l.Calls, l.Commands, l.Items, l.Runs, l.Blended, l.err = l.Calls[:0], l.Commands[:0], l.Items[:0], l.Runs[:0], l.Blended[:0], nil
	l.patches.states = l.patches.states[:0]
}

// Collect lists what a query sees. It returns the opaque calls, and leaves the rest in Blended.
func (l *Lists) Collect(q *Query) (opaque Range, err error) {
	l.query, l.Blended, l.ReadsBehind, l.Refracts = *q, l.Blended[:0], false, false
	l.frustum.Set(&l.query.ToClip, q.Eye)
	first := len(l.Calls)
	l.collectActors()
	if q.Key.Features&shader.OutlinePass == 0 {
		l.collectPatches()
	}
	if calls := l.Calls[first:]; !slices.IsSortedFunc(calls, byOrder) {
		slices.SortStableFunc(calls, byOrder)
	}
	l.sortBlended()
	return Range{first, len(l.Calls)}, l.err
}

// Ready reports whether a query would draw all of a batch, with no part waiting for its upload or its pipeline.
func (l *Lists) Ready(q *Query, batch scene.Batch) bool {
	l.query = *q
	l.begin()
	return l.recipeOf(batch).flags&partial == 0
}

func byOrder(a, b Call) int { return cmp.Compare(a.State.Order, b.State.Order) }

func (l *Lists) isShadow() bool { return l.query.Key.Features&shader.ShadowPass != 0 }

// withRoom returns a list with room for a total of n items.
func withRoom[T any](list []T, n int) []T { return slices.Grow(list, max(n-len(list), 0)) }
