package anim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/affine"
)

// A value is any property, in doubles. This file poses the slow, plain way, to check the fast one.
type value []float64

func valueOf(numbers ...float32) (v value) {
	for _, n := range numbers {
		v = append(v, float64(n))
	}
	return v
}

func (v value) narrow() (numbers []float32) {
	for _, n := range v {
		numbers = append(numbers, float32(n))
	}
	return numbers
}

func (v value) dot(w value) (sum float64) {
	for i := range v {
		sum += v[i] * w[i]
	}
	return sum
}

func (v value) sum(s float64, w value, t float64) (sum value) {
	for i := range v {
		sum = append(sum, s*v[i]+t*w[i])
	}
	return sum
}

func (v value) unit() value { return v.sum(1/math.Sqrt(v.dot(v)), v, 0) }

func (v value) mix(path Path, w value, t float64) value {
	if path != Rotation {
		return v.sum(1-t, w, t)
	}
	v, w = v.unit(), w.unit()
	angle, sign := math.Acos(min(math.Abs(v.dot(w)), 1)), math.Copysign(1, v.dot(w))
	if angle < 1e-6 {
		return v
	}
	return v.sum(math.Sin(angle*(1-t))/math.Sin(angle), w, sign*math.Sin(angle*t)/math.Sin(angle))
}

func referenceSample(c Channel, seconds float64) value {
	width := c.width()
	group := func(i int) value { return valueOf(c.Values[i*width:][:width]...) }
	key := group
	if c.Interpolation == Cubic {
		key = func(k int) value { return group(3*k + 1) }
	}
	next := slices.IndexFunc(c.Seconds, func(s float32) bool { return float64(s) > seconds })
	switch {
	case next == 0:
		return key(0)
	case next < 0:
		return key(len(c.Seconds) - 1)
	case c.Interpolation == Step:
		return key(next - 1)
	}
	span := float64(c.Seconds[next] - c.Seconds[next-1])
	t := (seconds - float64(c.Seconds[next-1])) / span
	if c.Interpolation == Linear {
		return key(next-1).mix(c.Path, key(next), t)
	}
	return key(next-1).sum(2*t*t*t-3*t*t+1, group(3*next-1), span*(t*t*t-2*t*t+t)).
		sum(1, key(next), -2*t*t*t+3*t*t).sum(1, group(3*next), span*(t*t*t-t*t))
}

type referenceTrack struct {
	Track
	channels []Channel
	maskRoot int
}

func (r *referenceTrack) sample(node int, path Path) value {
	seconds := r.Seconds
	if duration := float64(r.Clip.Duration()); r.Loop && duration == 0 {
		seconds = 0
	} else if r.Loop {
		seconds = math.Mod(math.Mod(seconds, duration)+duration, duration)
	}
	for _, c := range r.channels {
		if c.Node == node && c.Path == path && r.Weight > 0 {
			return referenceSample(c, seconds)
		}
	}
	return nil
}

func referenceProperty(nodes []Node, tracks []referenceTrack, node int, path Path) value {
	n := &nodes[node]
	rest := valueOf([][]float32{n.Rest.Translation[:], append(n.Rest.Rotation.V[:], n.Rest.Rotation.W), n.Rest.Scale[:], n.Weights}[path]...)
	mean, driven, total := rest, 0.0, 0.0
	for _, r := range tracks {
		if weight := float64(r.Weight); r.Mask == nil && weight > 0 {
			total += weight
			if v := r.sample(node, path); v != nil {
				driven += weight
				mean = mean.mix(path, v, weight/driven)
			}
		}
	}
	result := rest.mix(path, mean, driven/max(total, 1))
	for _, r := range tracks {
		ancestor := node
		for ancestor > r.maskRoot {
			ancestor = nodes[ancestor].Parent
		}
		if v := r.sample(node, path); r.Mask != nil && ancestor == r.maskRoot && v != nil {
			result = result.mix(path, v, min(float64(r.Weight), 1))
		}
	}
	return result
}

func randomNumbers(random *rand.Rand, count int) []float32 {
	numbers := make([]float32, count)
	for i := range numbers {
		numbers[i] = 2*random.Float32() - 1
	}
	return numbers
}

func transformOf(translation, rotation, scale []float32) Transform {
	return Transform{mgl32.Vec3(translation), mgl32.Quat{W: rotation[3], V: mgl32.Vec3(rotation)}.Normalize(), mgl32.Vec3(scale)}
}

// randomChannels keeps times to eighths of a second, so that tracks often land on keys and repeat them.
func randomChannels(random *rand.Rand, nodes []Node) (channels []Channel) {
	var seconds []float32
	for node := range nodes {
		for path, width := range []int{3, 4, 3, len(nodes[node].Weights)} {
			if seconds == nil || random.IntN(3) == 0 {
				seconds = make([]float32, 1+random.IntN(8))
				for i := range seconds {
					seconds[i] = float32(random.IntN(16)) / 8
				}
				slices.Sort(seconds)
			}
			c := Channel{Node: node, Path: Path(path), Interpolation: Interpolation(random.IntN(3)), Seconds: seconds, Values: nil}
			if c.Interpolation == Cubic {
				width *= 3
			}
			if c.Values = randomNumbers(random, width*len(seconds)); width > 0 && random.IntN(3) > 0 {
				channels = append(channels, c)
			}
		}
	}
	return channels
}

func TestPoseAgreesWithThePlainWay(t *testing.T) {
	var poser Poser
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		nodes := make([]Node, rapid.IntRange(1, 12).Draw(t, "nodes"))
		for i := range nodes {
			rest := transformOf(randomNumbers(random, 3), randomNumbers(random, 4), randomNumbers(random, 3))
			nodes[i] = Node{Name: fmt.Sprint(i % 5), Parent: random.IntN(i+1) - 1, Rest: rest, Weights: randomNumbers(random, random.IntN(4))}
		}
		rigs := []*Rig{NewRig(nodes), NewRig(nodes)}
		var tracks []Track
		var plain []referenceTrack
		for range rapid.IntRange(0, 5).Draw(t, "tracks") {
			r := referenceTrack{channels: randomChannels(random, nodes), maskRoot: random.IntN(len(nodes))}
			r.Track = Track{
				Clip: clipOf(rigs[random.IntN(2)], r.channels...), Seconds: float64(random.IntN(96)-16) / 32,
				Weight: 1.3*random.Float32() - 0.1, Loop: random.IntN(2) == 0,
			}
			if random.IntN(3) == 0 {
				r.Mask = rigs[random.IntN(2)].Mask(r.maskRoot)
			}
			tracks, plain = append(tracks, r.Track), append(plain, r)
		}
		world, weights := make([]affine.Matrix, len(nodes)+1), make([]float32, rigs[0].WeightCount()+1)
		poser.Pose(rigs[0], tracks, nil, world, weights)

		want := make([]mgl32.Mat4, len(nodes))
		for i, n := range nodes {
			property := func(path Path) []float32 { return referenceProperty(nodes, plain, i, path).narrow() }
			local := transformOf(property(Translation), property(Rotation), property(Scale))
			want[i] = mgl32.Translate3D(local.Translation.Elem()).Mul4(local.Rotation.Mat4()).Mul4(mgl32.Scale3D(local.Scale.Elem()))
			if n.Parent >= 0 {
				want[i] = want[n.Parent].Mul4(want[i])
			}
			got := world[i].Mat4()
			checkClose(t, fmt.Sprint("node ", i), got[:], want[i][:]...)
			first, count := rigs[0].WeightRange(i)
			checkClose(t, fmt.Sprint("weights of node ", i), weights[first:first+count], property(Weights)...)
		}
	})
}
