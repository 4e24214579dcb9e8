package cull

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// A grid is a wall of cubes that faces the camera.
type grid struct {
	tree    Tree
	view    Frustum
	rest    []mgl32.Vec2
	spacing float32
}

func newGrid(count int, width float64) *grid {
	columns := int(math.Ceil(math.Sqrt(float64(count) * 16 / 9)))
	rows := (count + columns - 1) / columns
	g := &grid{rest: make([]mgl32.Vec2, count), spacing: float32(width) / float32(columns)}
	for i := range g.rest {
		g.rest[i] = mgl32.Vec2{float32(i%columns) - float32(columns-1)/2, float32(i/columns) - float32(rows-1)/2}.Mul(g.spacing)
	}
	clip := finitePerspective(60, 16.0/9, 1, 200)
	g.view.Set(&clip, mgl32.Vec3{0, 0, 84})
	g.tree.Reserve(count)
	g.place(0)
	return g
}

func (g *grid) place(frame int) {
	sin, cos := math.Sincos(0.1 * float64(frame))
	x, y, radius := 0.25*g.spacing*float32(sin), 0.25*g.spacing*float32(cos), min(1, 0.7*g.spacing)*0.866
	for id := range g.rest {
		rest := &g.rest[id]
		g.tree.Set(uint32(id), Sphere{mgl32.Vec3{rest[0] + x, rest[1] + y, 0}, radius})
	}
}

func TestJigglingLeavesEverySphereInItsPlace(t *testing.T) {
	g := newGrid(10_000, 160)
	before := append([]member(nil), g.tree.members...)
	for frame := range 70 {
		g.place(frame)
	}
	for id, m := range g.tree.members {
		if m.node != before[id].node || m.slot != before[id].slot {
			t.Fatalf("id %d was inserted again", id)
		}
	}
}

func perMember(b *testing.B, tree *Tree, count int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/member")
	b.ReportMetric(float64(tree.bytes())/float64(count), "B/member")
}

func BenchmarkSetJiggling(b *testing.B) {
	g := newGrid(100_000, 160)
	for frame := 0; b.Loop(); frame++ {
		g.place(frame)
	}
	perMember(b, &g.tree, len(g.rest))
}

func BenchmarkSetTeleporting(b *testing.B) {
	const count = 100_000
	w := newWorld(1, mgl32.Vec3{}, 1000)
	var tree Tree
	tree.Reserve(count)
	for b.Loop() {
		for id := range uint32(count) {
			tree.Set(id, Sphere{w.point(), 1})
		}
	}
	perMember(b, &tree, count)
}

func BenchmarkQueryAllInView(b *testing.B) {
	g := newGrid(100_000, 160)
	ids := make([]uint32, 0, len(g.rest))
	for b.Loop() {
		ids = g.tree.Query(&g.view, ids[:0])
	}
	perMember(b, &g.tree, len(ids))
}

func BenchmarkQueryFewInView(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			g := newGrid(count, 1600*math.Sqrt(float64(count)/100_000))
			ids := make([]uint32, 0, count)
			for b.Loop() {
				ids = g.tree.Query(&g.view, ids[:0])
			}
			b.ReportMetric(float64(len(ids)), "visible")
			b.ReportMetric(float64(g.tree.bytes())/float64(count), "B/member")
		})
	}
}
