package anim

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/affine"
)

var (
	nan = float32(math.NaN())
	inf = float32(math.Inf(1))
)

// nodeAt rests at x, with no rotation or scale.
func nodeAt(name string, parent int, x float32, weights ...float32) Node {
	return Node{Name: name, Parent: parent, Rest: Transform{mgl32.Vec3{x}, mgl32.QuatIdent(), mgl32.Vec3{1, 1, 1}}, Weights: weights}
}

// hold keeps a node at x.
func hold(node int, x float32) Channel {
	return Channel{Node: node, Seconds: []float32{0}, Values: []float32{x, 0, 0}}
}

func clipOf(rig *Rig, channels ...Channel) *Clip { return NewClip(rig, ClipData{Channels: channels}) }

func pose(rig *Rig, tracks []Track, overrides ...Override) ([]affine.Matrix, []float32) {
	world, weights := make([]affine.Matrix, rig.Len()), make([]float32, rig.WeightCount())
	new(Poser).Pose(rig, tracks, overrides, world, weights)
	return world, weights
}

// posedX lists the x of each node.
func posedX(rig *Rig, tracks ...Track) []float32 {
	world, _ := pose(rig, tracks)
	var xs []float32
	for _, m := range world {
		xs = append(xs, m[3])
	}
	return xs
}

func checkClose(t rapid.TB, what string, got []float32, want ...float32) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
	for i := range want {
		if off := float64(got[i] - want[i]); math.IsNaN(off) || math.Abs(off) > 2e-5*(1+math.Abs(float64(want[i]))) {
			t.Fatalf("%s: got %v, want %v", what, got, want)
		}
	}
}

func TestRigDescribesItsNodes(t *testing.T) {
	rig := NewRig([]Node{nodeAt("", -1, 0, 1, 2), nodeAt("arm", 0, 0), nodeAt("arm", 1, 0, 3)})
	first, count := rig.WeightRange(2)
	if got := fmt.Sprintln(rig.Len(), rig.Name(1), rig.Parent(0), rig.Parent(2), rig.WeightCount(), first, count); got != "3 arm -1 1 3 2 1\n" {
		t.Errorf("got %s", got)
	}
	if node, ok := rig.Find("arm"); !ok || node != 1 {
		t.Errorf("Find(arm) = %d, %v", node, ok)
	}
	for _, name := range []string{"", "Arm"} {
		if _, ok := rig.Find(name); ok {
			t.Errorf("found %q", name)
		}
	}
}

func TestEveryNameIsFoundInRigsOfAnySize(t *testing.T) {
	var nodes []Node
	for size := range 70 {
		rig := NewRig(nodes)
		for want := range size + 1 {
			if node, ok := rig.Find(fmt.Sprint(want)); ok != (want < size) || ok && node != want {
				t.Fatalf("%d nodes: Find(%d) = %d, %v", size, want, node, ok)
			}
		}
		nodes = append(nodes, nodeAt(fmt.Sprint(size), -1, 0))
	}
}
