package anim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func TestKeysAreSampledAsSpecified(t *testing.T) {
	rig := NewRig([]Node{nodeAt("a", -1, 0, 0, 0)})
	for name, c := range map[string]struct {
		interpolation   Interpolation
		seconds, values []float32
		loop            bool
		want            map[float64]float32
	}{
		"linear": {Linear, []float32{1, 2, 6}, []float32{10, 20, 0}, false, map[float64]float32{
			-1e300: 10, 0: 10, 1: 10, 1.5: 15, 2: 20, 3: 15, 6: 0, 1e300: 0, math.NaN(): 10, math.Inf(1): 0, math.Inf(-1): 10,
		}},
		"looped": {Linear, []float32{0, 4}, []float32{1, 5}, true, map[float64]float32{
			1: 2, 4: 1, 5: 2, -1: 4, -8: 1, 4e9 + 0.5: 1.5, math.NaN(): 1, math.Inf(1): 1, math.Inf(-1): 1,
		}},
		"step":     {Step, []float32{0, 0.1, 0.7}, []float32{1, 2, 3}, false, map[float64]float32{0.099: 1, 0.1: 2, 0.69: 2, 0.7: 3}},
		"repeated": {Linear, []float32{0, 1, 1, 2, 2}, []float32{0, 1, 10, 20, 7}, false, map[float64]float32{0.5: 0.5, 1: 10, 1.5: 15, 2: 7}},
		"instant":  {Linear, []float32{0, 0}, []float32{1, 2}, true, map[float64]float32{0: 2, 3: 2}},
		"one key":  {Cubic, []float32{1}, []float32{9, 5, 9}, true, map[float64]float32{0: 5, 0.5: 5, 7: 5}},
		// These tangents make the curve t³.
		"cubic": {Cubic, []float32{1, 3}, []float32{99, 1, 3, 27, 27, 99}, false, map[float64]float32{0: 1, 1.5: 3.375, 2: 8, 3: 27, 4: 27}},
	} {
		var vectors, pairs []float32
		for _, v := range c.values {
			vectors, pairs = append(vectors, v, 2*v, 3*v), append(pairs, v, -v)
		}
		clip := clipOf(rig, Channel{Node: 0, Path: Translation, Interpolation: c.interpolation, Seconds: c.seconds, Values: vectors},
			Channel{Node: 0, Path: Scale, Interpolation: c.interpolation, Seconds: c.seconds, Values: vectors}, Channel{Node: 0, Path: Weights, Interpolation: c.interpolation, Seconds: c.seconds, Values: pairs})
		for seconds, v := range c.want {
			world, weights := pose(rig, []Track{{Clip: clip, Seconds: seconds, Weight: 1, Loop: c.loop}})
			checkClose(t, fmt.Sprint(name, " at ", seconds), append(world[0][:], weights...), v, 0, 0, v, 0, 2*v, 0, 2*v, 0, 0, 3*v, 3*v, v, -v)
		}
	}
}

// turn is a rotation about z, as a quaternion of the given length.
func turn(degrees, length float64) []float32 {
	sin, cos := math.Sincos(degrees * math.Pi / 360)
	return []float32{0, 0, float32(sin * length), float32(cos * length)}
}

func TestRotationsTakeTheShortWayAtAnEvenSpeed(t *testing.T) {
	rig := NewRig([]Node{nodeAt("a", -1, 0)})
	for _, c := range []struct{ to, length, want float64 }{
		{120, 1, 30}, {120, -1, 30}, {280, 1, -20}, {179, 1, 44.75}, {0.01, 1, 0.0025}, {0, -1, 0}, {120, 0.99, 30}, {120, 5, 30}, {120, 0, 0},
	} {
		values := append(turn(0, 1), turn(c.to, c.length)...)
		before := values[7]
		clip := clipOf(rig, Channel{Node: 0, Path: Rotation, Interpolation: Linear, Seconds: []float32{0, 4}, Values: values})
		world, _ := pose(rig, []Track{{Clip: clip, Seconds: 1, Weight: 1}})
		sin, cos := math.Sincos(c.want * math.Pi / 180)
		checkClose(t, fmt.Sprint(c), []float32{world[0][0], world[0][4], values[7]}, float32(cos), float32(sin), before)
	}
}

func TestSlerpIsWithinAMillionthOfTheExactOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		from, by, fraction := 720*random.Float64(), 359*random.Float64()-179.5, random.Float32()
		got := quatOf(turn(from, 1)).slerp(quatOf(turn(from+by, 1)), fraction)
		off := got.sum(1, quatOf(turn(from+by*float64(fraction), 1)), -1)
		if off.dot(off) > 1e-12 {
			t.Fatalf("from %v by %v at %v: off by %v", from, by, fraction, off)
		}
	}
}
