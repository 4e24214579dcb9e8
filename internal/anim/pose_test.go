package anim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/alloctest"
)

func TestTracksBlendByWeight(t *testing.T) {
	rig := NewRig([]Node{nodeAt("a", -1, 10), nodeAt("b", -1, 100)})
	both, first := clipOf(rig, hold(0, 20), hold(1, 200)), clipOf(rig, hold(0, 50))
	all, second := rig.Mask(0, 1), rig.Mask(1)
	track := func(clip *Clip, weight float32, mask *Mask) Track {
		return Track{Clip: clip, Weight: weight, Mask: mask}
	}
	for name, c := range map[string]struct {
		tracks []Track
		a, b   float32
	}{
		"none":              {nil, 10, 100},
		"rest makes up":     {[]Track{track(both, 0.25, nil)}, 12.5, 125},
		"undriven is rest":  {[]Track{track(both, 0.5, nil), track(first, 0.5, nil)}, 35, 150},
		"normalised":        {[]Track{track(both, 3, nil), track(first, 1, nil)}, 27.5, 175},
		"skipped":           {[]Track{track(nil, 9, nil), track(first, -1, nil), track(first, nan, nil), track(both, 1, nil), track(nil, 1, all), track(first, nan, all)}, 20, 200},
		"infinite":          {[]Track{track(both, 1e-40, nil), track(both, inf, nil), track(first, inf, nil)}, 35, 150},
		"masked":            {[]Track{track(both, inf, second)}, 10, 200},
		"masks come last":   {[]Track{track(first, 0.5, all), track(both, 1, nil)}, 35, 200},
		"mask back to rest": {[]Track{track(both, 1, nil), track(clipOf(rig, hold(0, 10)), 0.5, all)}, 15, 200},
		"rest of other rig": {[]Track{track(clipOf(NewRig([]Node{nodeAt("a", -1, 7)}), hold(0, 7)), 1, nil)}, 7, 100},
		"masks keep order":  {[]Track{track(first, 1, all), track(both, 0.5, all)}, 35, 150},
		"last mask wins":    {[]Track{track(both, 0.5, all), track(first, 1, all)}, 50, 150},
	} {
		checkClose(t, name, posedX(rig, c.tracks...), c.a, c.b)
	}
}

func TestOverrideReplacesOnlyItsPartsAndCarriesChildren(t *testing.T) {
	rig := NewRig([]Node{nodeAt("arm", -1, 0), nodeAt("hand", 0, 1)})
	tracks := []Track{{Clip: clipOf(rig, hold(0, 5)), Weight: 1}}
	quarterTurn := mgl32.Quat{W: 3, V: mgl32.Vec3{0, 0, 3}}
	local := Transform{mgl32.Vec3{7, 0, 0}, quarterTurn, mgl32.Vec3{2, 2, 2}}
	for paths, want := range map[uint8]mgl32.Vec3{0: {6}, 1 << Translation: {8}, 1 << Rotation: {5, 1}, 1 << Scale: {7}, 0xff: {7, 2}} {
		world, _ := pose(rig, tracks, Override{Node: 0, Paths: paths, Local: local}, Override{Node: -1, Paths: 0xff, Local: local}, Override{Node: 2, Paths: 0xff, Local: local})
		got := world[1].Translation()
		checkClose(t, fmt.Sprint("paths ", paths), got[:], want[:]...)
	}
}

func TestShearLastsUntilItsNodeIsMoved(t *testing.T) {
	shear := affine.Matrix{1, 0, 0, 3, 0.5, 1, 0, 0, 0, 0, 1, 0}
	nodes := []Node{nodeAt("a", -1, 3, 0)}
	nodes[0].Matrix = &shear
	rig := NewRig(nodes)
	morph := clipOf(rig, Channel{Node: 0, Path: Weights, Interpolation: Step, Seconds: []float32{0}, Values: []float32{1}})
	if world, _ := pose(rig, []Track{{Clip: morph, Weight: 1}}); world[0] != shear {
		t.Errorf("morphed: %v", world[0])
	}
	if world, _ := pose(rig, []Track{{Clip: clipOf(rig, hold(0, 3)), Weight: 1}}); world[0] != (affine.Matrix{0: 1, 3: 3, 5: 1, 10: 1}) {
		t.Errorf("moved: %v", world[0])
	}
}

func figure(joints int) *Rig {
	nodes := make([]Node, joints)
	for i := range nodes {
		nodes[i] = nodeAt(fmt.Sprint("joint ", i), i-1-i%5/4*3, 0.1)
	}
	return NewRig(nodes)
}

// capture is a clip as exporters bake it: every property of every joint, 30 times a second.
// Joints turn and the root travels. If busy, all joints also move and change size.
func capture(rig *Rig, seed uint64, keys int, busy bool) ClipData {
	random := rand.New(rand.NewPCG(seed, 0))
	seconds := make([]float32, keys)
	for k := range seconds {
		seconds[k] = float32(k) / 30
	}
	var data ClipData
	for node := range rig.Len() {
		axis, phase := mgl32.Vec3(randomNumbers(random, 3)).Normalize(), 7*random.Float64()
		var values [3][]float32
		for _, s := range seconds {
			swing := float32(math.Sin(phase + 5*float64(s)))
			q := mgl32.QuatRotate(swing, axis)
			if !busy && node > 0 {
				swing = 0
			}
			values[Translation] = append(values[Translation], 0.1, swing, 0)
			values[Rotation] = append(values[Rotation], q.X(), q.Y(), q.Z(), q.W)
			values[Scale] = append(values[Scale], 1, 1+swing/10, 1)
		}
		for path, v := range values {
			data.Channels = append(data.Channels, Channel{Node: node, Path: Path(path), Interpolation: Linear, Seconds: slices.Clone(seconds), Values: v})
		}
	}
	return data
}

func TestPosingDoesNotAllocate(t *testing.T) {
	large, small := figure(60), figure(20)
	clip := NewClip(large, capture(large, 1, 10, true))
	tracks := []Track{
		{Clip: clip, Seconds: 0.1, Weight: 0.4, Loop: true},
		{Clip: clip, Seconds: 0.2, Weight: 0.4},
		{Clip: clip, Seconds: 0.25, Weight: 0.5, Loop: true, Mask: small.Mask(3)},
	}
	overrides := []Override{{Node: 2, Paths: 1 << Rotation}}
	world := make([]affine.Matrix, large.Len())
	var poser Poser
	alloctest.None(t, 1, 1, func() {
		poser.Pose(large, tracks, overrides, world, nil)
		poser.Pose(small, tracks, overrides, world, nil)
		small.Find("joint 7")
	})
}

// BenchmarkCrowd poses 1,000 actors of 40 joints, each blending two clips at its own time.
func BenchmarkCrowd(b *testing.B) {
	const actors, joints = 1000, 40
	for _, kind := range []string{"baked", "busy", "by name"} {
		b.Run(kind, func(b *testing.B) {
			rig := figure(joints)
			walk, run := NewClip(rig, capture(rig, 1, 60, kind == "busy")), NewClip(rig, capture(rig, 2, 45, kind == "busy"))
			if kind == "by name" {
				rig = figure(joints)
			}
			world := make([]affine.Matrix, actors*joints)
			var poser Poser
			for frame := 0; b.Loop(); frame++ {
				for i := range actors {
					seconds := float64(frame)/60 + float64(i)*0.377
					tracks := []Track{{Clip: walk, Seconds: seconds, Weight: 0.3, Loop: true}, {Clip: run, Seconds: seconds, Weight: 0.7, Loop: true}}
					poser.Pose(rig, tracks, nil, world[i*joints:], nil)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*actors*joints), "ns/joint")
		})
	}
}

func BenchmarkNewClip(b *testing.B) {
	for _, size := range []struct{ joints, keys int }{{40, 100}, {400, 100}, {40, 1000}} {
		b.Run(fmt.Sprintf("%d joints %d keys", size.joints, size.keys), func(b *testing.B) {
			rig := figure(size.joints)
			data := capture(rig, 1, size.keys, false)
			for b.Loop() {
				NewClip(rig, data)
			}
		})
	}
}
