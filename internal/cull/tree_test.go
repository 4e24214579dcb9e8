package cull

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/alloctest"
)

// A world makes random spheres and views at one scale.
type world struct {
	*rand.Rand
	origin mgl32.Vec3
	scale  float32
}

func newWorld(seed uint64, origin mgl32.Vec3, scale float32) *world {
	return &world{rand.New(rand.NewPCG(seed, 0)), origin, scale}
}

func (w *world) offset(length float32) mgl32.Vec3 {
	return mgl32.Vec3{2*w.Float32() - 1, 2*w.Float32() - 1, 2*w.Float32() - 1}.Mul(length)
}

func (w *world) point() mgl32.Vec3 { return w.origin.Add(w.offset(w.scale)) }

func (w *world) power(low, high float64) float32 {
	return float32(math.Pow(10, low+(high-low)*w.Float64()))
}

func (w *world) view() *Frustum {
	clip := []mgl32.Mat4{
		finitePerspective(10+150*w.Float32(), 1.5, w.scale/100, w.scale*2),
		perspective(60, 1, 0, w.scale/1000),
		{0: 2 / w.scale, 5: 2 / w.scale, 10: 1 / w.scale, 14: 0.5, 15: 1},
	}[w.IntN(3)]
	if w.IntN(3) > 0 {
		clip = clip.Mul4(mgl32.HomogRotate3D(7*w.Float32(), w.offset(1).Normalize()))
	}
	f := new(Frustum)
	f.Set(&clip, w.point())
	return f
}

// changes gives a sphere's next value from its last.
var changes = []func(w *world, s Sphere) Sphere{
	func(w *world, _ Sphere) Sphere { return Sphere{w.point(), w.scale / 500} },
	func(w *world, _ Sphere) Sphere { return Sphere{w.point(), w.scale * w.power(-6, 0)} },
	func(w *world, _ Sphere) Sphere { return Sphere{w.origin, 0} },
	func(w *world, _ Sphere) Sphere { return Sphere{w.origin, w.scale / 100} },
	func(w *world, _ Sphere) Sphere { return Sphere{w.offset(w.power(-45, 38.5)), w.power(-45, 38.5)} },
	func(w *world, _ Sphere) Sphere { return Sphere{w.origin.Add(w.offset(w.scale * w.power(-5, 0))), 0} },
	func(w *world, _ Sphere) Sphere {
		return Sphere{w.origin.Add(mgl32.Vec3{float32(w.IntN(33) - 16), 0, float32(w.IntN(33) - 16)}.Mul(w.scale / 16)), 0}
	},
	func(w *world, _ Sphere) Sphere { return invalidSpheres[w.IntN(len(invalidSpheres))] },
	func(w *world, s Sphere) Sphere { return Sphere{s.Centre.Add(w.offset(w.scale / 10)), s.Radius} },
	func(w *world, s Sphere) Sphere { return Sphere{s.Centre.Add(mgl32.Vec3{w.scale / 5}), s.Radius} },
	func(w *world, s Sphere) Sphere { return Sphere{s.Centre, s.Radius * w.power(-2, 2)} },
}

func TestQueryReturnsWhatTouchesAccepts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const ids = 1500
		scale := rapid.SampledFrom([]float32{1, 1e-3, 100, 1e6}).Draw(t, "scale")
		origin := rapid.SampledFrom([]mgl32.Vec3{{}, {3, 3, 3}, {-1e6, 5, 1e6}}).Draw(t, "origin")
		w := newWorld(rapid.Uint64().Draw(t, "seed"), origin, scale)
		var tree Tree
		spheres, present := make([]Sphere, ids), make([]bool, ids)
		some := func(do func(id uint32)) {
			for _, id := range w.Perm(ids)[:w.IntN(ids+1)] {
				do(uint32(id))
			}
		}
		set := func(t *rapid.T) {
			change := changes[rapid.IntRange(0, len(changes)-1).Draw(t, "change")]
			some(func(id uint32) {
				spheres[id], present[id] = change(w, spheres[id]), true
				tree.Set(id, spheres[id])
			})
		}
		t.Repeat(map[string]func(*rapid.T){
			"set": set, "set more": set, "set yet more": set,
			"remove": func(*rapid.T) {
				some(func(id uint32) {
					spheres[id], present[id] = Sphere{}, false
					tree.Remove(id)
				})
			},
			"trim": func(*rapid.T) {
				tree.Reserve(w.IntN(2 * ids))
				tree.Trim()
			},
			"": func(t *rapid.T) {
				checkStructure(t, &tree)
				for _, f := range []*Frustum{{}, w.view(), w.view()} {
					var want []uint32
					for id, s := range spheres {
						if present[id] && f.Touches(s) {
							want = append(want, uint32(id))
						}
						if got := tree.Sphere(uint32(id)); s.valid() && got != s {
							t.Fatalf("Sphere(%d) = %v, want %v", id, got, s)
						}
					}
					got := tree.Query(f, nil)
					if slices.Sort(got); !slices.Equal(got, want) {
						t.Fatalf("got %d ids, want %d", len(got), len(want))
					}
				}
			},
		})
	})
}

// checkStructure holds a tree to the rules that bound its size, and finds lost nodes and blocks.
func checkStructure(t rapid.TB, tree *Tree) {
	if len(tree.nodes) == 0 {
		return
	}
	nodes, blocks := root, 1
	var walk func(at uint32) uint32
	walk = func(at uint32) uint32 {
		n := &tree.nodes[at]
		nodes++
		total := uint32(0)
		for ids := range tree.lists(n) {
			blocks++
			for _, id := range ids {
				if m := tree.members[id]; m.node != at || tree.blocks[m.slot/blockWords].ids[m.slot%blockWords] != id {
					t.Fatalf("id %d has lost its place", id)
				}
				total++
			}
		}
		for octant, child := range n.children {
			if c := &tree.nodes[child]; child != absent {
				if !n.branch || c.parent != at || c.half >= n.half || !n.contains(&c.centre) || n.octant(&c.centre) != octant {
					t.Fatalf("%+v is no child of %+v", *c, *n)
				}
				total += walk(child)
			}
		}
		sound := total > 0 && total <= leafCapacity
		if n.branch {
			sound = at == root || total > mergeCount && tree.onlyChild(n) == absent
		}
		if !sound || total != n.total {
			t.Fatalf("%+v holds %d", *n, total)
		}
		return total
	}
	walk(root)
	for at := tree.spareNodes; at != absent; at = tree.nodes[at].parent {
		nodes++
	}
	for at := tree.spareBlocks; at != 0; at = tree.blocks[at].next {
		blocks++
	}
	if nodes != len(tree.nodes) || blocks != len(tree.blocks) {
		t.Fatalf("found %d of %d nodes and %d of %d blocks", nodes, len(tree.nodes), blocks, len(tree.blocks))
	}
}

// Members of one full leaf drift into its full neighbour, and so on round a ring, before one more arrives.
func TestSplitsThatSetEachOtherOffLeaveASoundTree(t *testing.T) {
	for seed := range uint64(200) {
		w := newWorld(seed, mgl32.Vec3{}, 1)
		var tree Tree
		corners := []mgl32.Vec3{{7, 7, 1}, {9, 7, 1}, {9, 9, 1}, {7, 9, 1}}
		const count = 4 * leafCapacity
		for turn := range 2 {
			for id := range count {
				if turn == 0 || w.IntN(1+int(seed)) > 0 {
					tree.Set(uint32(id), Sphere{corners[(id+turn)%4].Add(w.offset(0.5)), 0.01})
				}
			}
		}
		tree.Set(count, Sphere{corners[0], 0.01})
		checkStructure(t, &tree)
		if got := len(tree.Query(new(Frustum), nil)); got != count+1 {
			t.Fatalf("seed %d: %d ids", seed, got)
		}
	}
}

func TestQueryAppendsInARepeatableOrder(t *testing.T) {
	query := func() []uint32 {
		w := newWorld(1, mgl32.Vec3{}, 10)
		var tree Tree
		for id := range uint32(2000) {
			tree.Set(id, Sphere{w.point(), 0.01})
		}
		return tree.Query(new(Frustum), []uint32{7777})
	}
	if first := query(); len(first) != 2001 || first[0] != 7777 || !slices.Equal(first, query()) {
		t.Errorf("%d ids, from %d", len(first), first[0])
	}
}

func TestSpheresThatShrinkSinkToLeaves(t *testing.T) {
	var tree Tree
	for _, radius := range []float32{500, 0.01} {
		w := newWorld(1, mgl32.Vec3{}, 100)
		for id := range uint32(5000) {
			tree.Set(id, Sphere{w.point(), radius})
		}
	}
	for id, m := range tree.members[:5000] {
		if tree.nodes[m.node].branch {
			t.Fatalf("id %d is still in a branch", id)
		}
	}
}

func TestCoincidentSpheresNeedNoChainOfNodes(t *testing.T) {
	var tree Tree
	for id := range uint32(10_000) {
		tree.Set(id, sphere(float32(id%2)*1e6, 0, 0, 0))
	}
	if len(tree.nodes) > fixedNodes+3 {
		t.Errorf("%d nodes", len(tree.nodes))
	}
}

func (t *Tree) bytes() int {
	return cap(t.members)*int(reflect.TypeFor[member]().Size()) +
		cap(t.nodes)*int(reflect.TypeFor[node]().Size()) + cap(t.blocks)*int(reflect.TypeFor[block]().Size())
}

func TestEndlessTravelDoesNotAllocate(t *testing.T) {
	const count = 5000
	w := newWorld(1, mgl32.Vec3{}, 50)
	var tree Tree
	tree.Reserve(count)
	f, ids := new(Frustum), make([]uint32, 0, count)
	alloctest.None(t, 1, 1, func() {
		for range 500 {
			w.origin[0] += 3
			for range 200 {
				tree.Remove(w.Uint32N(count))
				tree.Set(w.Uint32N(count), Sphere{w.point(), w.power(-2, 0)})
			}
			ids = tree.Query(f, ids[:0])
		}
	})
}

func TestReserveAndTrimGiveMemoryBack(t *testing.T) {
	w := newWorld(1, mgl32.Vec3{}, 50)
	var tree, small Tree
	for id := range uint32(20_000) {
		tree.Set(id, Sphere{w.point(), 0.1})
	}
	for id := uint32(100); id < 30_000; id++ {
		tree.Remove(id)
	}
	tree.Reserve(0)
	tree.Trim()
	small.Reserve(100)
	checkStructure(t, &tree)
	if got := len(tree.Query(new(Frustum), nil)); got != 100 || tree.bytes() != small.bytes() {
		t.Errorf("%d ids in %d bytes, want 100 in %d", got, tree.bytes(), small.bytes())
	}
	for id := range uint32(100) {
		tree.Remove(id)
	}
	tree.Reserve(0)
	if tree.Trim(); tree.bytes() != 0 {
		t.Errorf("an empty tree holds %d bytes", tree.bytes())
	}
}
