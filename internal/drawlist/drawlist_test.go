package drawlist

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/anim"
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/cull"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/offset"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// A world is a scene with no device. Its model p has mesh p%meshes in material p/meshes, and is prototype p.
type world struct {
	scene.Scene
	lists  *Lists
	meshes int

	asked      int // for pipelines
	generation uint64
	pending    bool
	failure    error
}

func (w *world) Generation() uint64 { return w.generation }

func (w *world) Mesh(_ *pipeline.Program, key pipeline.Key) (gpu.Pipeline, error) {
	if w.asked++; w.pending || w.failure != nil {
		return gpu.Pipeline{}, w.failure
	}
	return gpu.Pipeline{Handle: vk.Pipeline(1 + key.Features)}, nil
}

const meshBytes = 24 * 16

func newWorld(meshes, materials int, indexed bool) *world {
	r := &resource.Store{}
	w := &world{meshes: meshes}
	w.Resources, r.Table.Indexed, r.Poses.Host = r, indexed, []mgl32.Vec4{{1}, {1: 1}, {2: 1}}
	for i := range meshes {
		r.Meshes.Items = append(r.Meshes.Items, resource.Mesh{
			Buffer: gpu.Buffer{Handle: 1, Offset: uint64(i) * meshBytes}, Box: affine.Box{Max: mgl32.Vec3{1, 1, 1}},
			Layout: meshpack.Layout{Topology: asset.Triangles, Vertices: 3, Indices: 3, IndexOffset: 72},
		})
	}
	r.Materials.Items = slices.Repeat([]resource.Material{{Program: pipeline.Standard}}, materials)
	structure := &modeldata.Structure{Rig: anim.NewRig(nil), Slots: make([]modeldata.Slot, 1), Groups: []modeldata.Group{{Slots: []uint32{0}, Far: math.MaxFloat32}}}
	for p := range uint32(meshes * materials) {
		part := resource.Part{Mesh: p % uint32(meshes), Material: p / uint32(meshes)}
		r.Models.Items = append(r.Models.Items, resource.Model{Structure: structure, Parts: []resource.Part{part}, Rest: offset.Range{Size: 3}})
		w.Actors.Prototypes = append(w.Actors.Prototypes, scene.Prototype{Model: p})
	}
	w.lists = New(&w.Scene, w)
	return w
}

// place puts an actor at a distance in front of the camera.
func (w *world) place(prototype int, distance float32, flags scene.Batch) {
	a, row := &w.Actors, scene.Row{Matrix: affine.Identity}
	row.Matrix[11] = -distance
	a.Tree.Set(uint32(len(a.Keys)), cull.Sphere{Centre: row.Matrix.Translation(), Radius: 0.01})
	a.Keys, a.Rows.Host = append(a.Keys, scene.Key{Mask: 1, Batch: scene.Batch(prototype)*2*scene.Outlined | flags}), append(a.Rows.Host, row)
}

func (w *world) query(features shader.Features) *Query {
	return &Query{Forward: mgl32.Vec3{0, 0, -1}, ToClip: mgl32.Scale3D(1e-3, 1e-3, -1e-3), Mask: 1, Key: pipeline.Key{Features: features}}
}

// An instance is what the device would draw for one row. Its material is -1 if none is bound.
type instance struct {
	actor, mesh, material int
	mirrored              bool
}

// frame lists one query, and follows its calls as a device would.
func (w *world) frame(t *testing.T, q *Query) (all []instance) {
	t.Helper()
	l := w.lists
	l.Reset()
	if _, err := l.Collect(q); err != nil {
		t.Fatal(err)
	}
	for i := range l.Blended {
		l.AppendBlended(&l.Blended[i], i > 0)
	}
	rows := map[uint32]Item{}
	for _, item := range l.Items {
		rows[item.Row] = item
	}
	for _, run := range l.Runs {
		for i := range uint32(RunLength) {
			rows[run.Row+i] = Item{Actor: run.Actor + i, Part: run.Part}
		}
	}
	for _, call := range l.Calls {
		for _, command := range l.Commands[call.Commands.First:call.Commands.End] {
			for i := range command.Instances {
				item, material := rows[command.FirstInstance+i], int(call.State.Material)-1
				if call.State.Indexed {
					material = material*shader.PageMaterials + int(rows[command.FirstInstance].Part>>placementBits) - 1
				}
				mesh := (int(call.State.Vertices.Offset) + 24*int(command.BaseVertex)) / meshBytes
				if indices := int(call.State.Indices.Offset) + 2*int(command.FirstIndex); indices != mesh*meshBytes+72 {
					t.Fatalf("mesh %d has its indices at %d", mesh, indices)
				}
				all = append(all, instance{int(item.Actor), mesh, material, call.Mirrored})
			}
		}
	}
	if len(rows) != l.Rows() || len(all) != l.Rows() {
		t.Fatalf("of %d rows, %d are gathered and %d are drawn", l.Rows(), len(rows), len(all))
	}
	return all
}

// check compares a frame with what each actor should draw.
func (w *world) check(t *testing.T, q *Query) {
	t.Helper()
	var want []instance
	for actor, key := range w.Actors.Keys {
		part := w.Resources.Models.Items[w.Actors.Prototypes[key.Batch.Prototype()].Model].Parts[0]
		mesh, material := &w.Resources.Meshes.Items[part.Mesh], &w.Resources.Materials.Items[part.Material]
		next := instance{actor, int(mesh.Buffer.Offset / meshBytes), int(part.Material), key.Batch&scene.Mirrored != 0}
		shadow := q.Key.Features&shader.ShadowPass != 0
		if shadow && material.Features&(shader.Masked|shader.Custom) == 0 {
			next.material = -1
		}
		if key.Mask != 0 && (!shadow || material.Features&shader.Blended == 0) {
			want = append(want, next)
		}
	}
	got := w.frame(t, q)
	if slices.SortFunc(got, func(a, b instance) int { return cmp.Compare(a.actor, b.actor) }); !slices.Equal(got, want) {
		t.Fatalf("drew %v\nwant %v", got, want)
	}
}

func TestEveryActorIsDrawnAsItIsNowWhateverChanged(t *testing.T) {
	for _, indexed := range []bool{false, true} {
		const meshes, materials = 3, 150
		w, random := newWorld(meshes, materials, indexed), rand.New(rand.NewPCG(1, 2))
		r := w.Resources
		for range 300 {
			w.place(random.IntN(meshes*materials), 1+100*random.Float32(), scene.Batch(random.IntN(16)))
		}
		for range 300 {
			switch random.IntN(4) {
			case 0:
				mesh := &r.Meshes.Items[random.IntN(meshes)]
				mesh.Buffer.Offset, mesh.Changed = mesh.Buffer.Offset+meshes*meshBytes, r.NextVersion()
			case 1:
				material := &r.Materials.Items[random.IntN(materials)]
				material.Features, material.Changed = []shader.Features{0, shader.Masked, shader.Blended, shader.Custom}[random.IntN(4)], r.NextVersion()
			case 2:
				w.Actors.Prototypes[random.IntN(meshes*materials)] = scene.Prototype{Model: random.Uint32N(meshes * materials), Changed: r.NextVersion()}
			default:
				w.Actors.Keys[random.IntN(300)].Mask ^= 1
			}
			// There are more kinds of pass than the cache has places for.
			w.check(t, w.query(shader.If(random.IntN(2) == 0, shader.ShadowPass)|shader.Features(random.IntN(4))<<shader.ToneMapShift))
		}
		if most := 2 * (cachedPasses - outlinePasses) * 2 * 300; len(w.lists.cache.entries) > most {
			t.Errorf("the cache has %d entries, want at most %d", len(w.lists.cache.entries), most)
		}
	}
}

// newTown has an actor of each of 20 meshes in each of 200 materials, at random distances.
func newTown(indexed bool) *world {
	w, random := newWorld(20, 200, indexed), rand.New(rand.NewPCG(3, 4))
	for p := range w.Actors.Prototypes {
		w.place(p, 1+500*random.Float32(), 0)
	}
	return w
}

func TestOnlyWhatChangedIsLookedUpAgain(t *testing.T) {
	w := newTown(false)
	w.check(t, w.query(0))
	w.check(t, w.query(shader.ShadowPass))
	w.asked = 0
	view, shadow := w.query(0), w.query(shader.ShadowPass)
	alloctest.None(t, 1, 3, func() {
		w.lists.Reset()
		_, first := w.lists.Collect(shadow)
		if _, err := w.lists.Collect(view); first != nil || err != nil {
			t.Error(first, err)
		}
	})
	if w.asked != 0 {
		t.Errorf("with no change, %d pipelines were asked for", w.asked)
	}
	w.Resources.Materials.Items[7].Changed = w.Resources.NextVersion()
	if w.check(t, view); w.asked != w.meshes {
		t.Errorf("%d pipelines were asked for, want the %d of one material", w.asked, w.meshes)
	}
}

func TestCallsFollowStatesAndNotMeshes(t *testing.T) {
	for indexed, most := range map[bool]int{false: 128 + 200, true: 3 * 2} {
		w := newTown(indexed)
		if w.check(t, w.query(0)); len(w.lists.Calls) > most {
			t.Errorf("indexed %t: %d calls, want at most %d", indexed, len(w.lists.Calls), most)
		}
		if w.check(t, w.query(shader.ShadowPass)); len(w.lists.Calls) != 1 || len(w.lists.Commands) != w.meshes {
			t.Errorf("casters take %d calls and %d commands, want one call with a command for each mesh", len(w.lists.Calls), len(w.lists.Commands))
		}
	}
}

func TestOpaqueActorsGoFromFrontToBackAndBlendedOnesFromBackToFront(t *testing.T) {
	w := newWorld(1, 6, false)
	materials := w.Resources.Materials.Items
	materials[0].Order, materials[4].Features, materials[5].Features = 1, shader.Blended, shader.Blended
	for _, each := range [][2]int{{0, 1}, {1, 40}, {2, 5}, {1, 20}, {3, 10}, {4, 3}, {5, 6}, {4, 9}} {
		w.place(each[0], float32(each[1]), 0)
	}
	var got []int
	for _, next := range w.frame(t, w.query(0)) {
		got = append(got, next.actor)
	}
	if want := []int{2, 4, 3, 1, 0, 7, 6, 5}; !slices.Equal(got, want) {
		t.Errorf("the actors are drawn in the order %v, want %v", got, want)
	}
}

// inOrder is a Culler that lists the first so many actors, as moving groups do.
type inOrder uint32

func (inOrder) Hides(affine.Box) bool { return false }

func (n inOrder) Actors(_ *cull.Frustum, dst []uint32) []uint32 {
	for actor := range uint32(n) {
		dst = append(dst, actor)
	}
	return dst
}

func TestConsecutiveActorsThatAreAlikeAreListedAsRuns(t *testing.T) {
	const count = 5*RunLength + 10
	w := newWorld(2, 1, true)
	for range count {
		w.place(0, 5, 0)
	}
	w.Actors.Keys[RunLength+3].Mask = 0
	w.Actors.Keys[4*RunLength-1].Batch |= scene.Mirrored
	q := w.query(0)
	q.Culler = inOrder(count)
	if w.check(t, q); len(w.lists.Runs) != 3 || len(w.lists.Commands) != 2 {
		t.Errorf("%d runs in %d commands, want 3 in 2", len(w.lists.Runs), len(w.lists.Commands))
	}
}

func TestAPipelineThatFailedOrWasPendingIsAskedForAgain(t *testing.T) {
	w := newWorld(1, 1, false)
	w.place(0, 5, 0)
	w.failure = errors.New("no memory")
	if _, err := w.lists.Collect(w.query(0)); !errors.Is(err, w.failure) {
		t.Errorf("got %v, want the failure", err)
	}
	w.failure = nil
	w.check(t, w.query(0))

	w.pending = true
	if got := w.frame(t, w.query(shader.Fog)); len(got) != 0 {
		t.Errorf("%v was drawn with no pipeline", got)
	}
	w.pending, w.generation = false, 1
	w.check(t, w.query(shader.Fog))
}

func TestAGamesShaderSeesVerticesNumberedFromZero(t *testing.T) {
	w := newWorld(3, 1, false)
	w.Resources.Materials.Items[0].Features = shader.Custom
	for p := range 3 {
		w.place(p, 5, 0)
	}
	w.check(t, w.query(0))
	bases := map[int32]bool{}
	for _, command := range w.lists.Commands {
		bases[command.BaseVertex] = true
	}
	if !maps.Equal(bases, map[int32]bool{0: true}) {
		t.Errorf("the base vertices are %v", bases)
	}
}
