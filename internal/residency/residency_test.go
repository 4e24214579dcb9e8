package residency

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// oddOwner bounds the textures with odd IDs.
type oddOwner struct{ left int64 }

func (o *oddOwner) Admit(id uint32, bytes int64) bool {
	if id%2 == 1 {
		if bytes > o.left {
			return false
		}
		o.left -= bytes
	}
	return true
}

func newTexture(id, tail int) *Texture {
	t := &Texture{ID: uint32(id), Tail: tail, Resident: tail, Held: tail}
	for level := range tail + 1 {
		t.Bytes[level] = 1 << (2 * (tail - level))
	}
	return t
}

func targets(textures []*Texture) (levels []int) {
	for _, t := range textures {
		levels = append(levels, t.Target)
	}
	return levels
}

// follow gives each texture its target, and returns how many grew.
func follow(textures []*Texture) (grown int) {
	for _, t := range textures {
		if t.Target < t.Resident {
			grown++
		}
		t.Resident, t.Held = t.Target, t.Target
	}
	return grown
}

func TestRandomPlayKeepsItsBoundsAndComesToRest(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 19))
		var textures, fresh []*Texture
		for id := range 12 {
			textures = append(textures, newTexture(id, 1+random.IntN(5)))
			fresh = append(fresh, newTexture(id, textures[id].Tail))
		}
		var p Planner
		var frame uint64
		budget, oddBytes := Budget{Bytes: 12 + random.Int64N(1500)}, random.Int64N(800)
		budget.GrowBytes = budget.Bytes - random.Int64N(8)
		play := func() int {
			frame++
			p.Plan(textures, budget, &oddOwner{oddBytes}, frame)
			var total, odd int64
			for _, x := range textures {
				total, odd = total+x.Bytes[x.Target], odd+int64(x.ID%2)*(x.Bytes[x.Target]-1)
				if x.Target < min(x.Needed, x.Held) || (x.Target < x.Resident) != slices.Contains(p.Missing, x) {
					t.Fatalf("seed %d: a texture has the wrong target, or is wrongly listed: %+v", seed, x)
				}
			}
			if total > budget.Bytes || odd > oddBytes {
				t.Fatalf("seed %d: %d and %d bytes are over %d or %d", seed, total, odd, budget.Bytes, oddBytes)
			}
			return follow(textures)
		}
		for range 40 {
			for range 3 {
				need := &textures[random.IntN(12)].Needs[Prefetched+Urgency(random.IntN(3))]
				if *need = (Need{}); random.IntN(2) == 0 {
					*need = Need{Detail: random.Float32() * random.Float32(), Pixels: 500 * random.Float32(), Whole: random.IntN(9) == 0}
				}
			}
			play()
		}
		for range LingerFrames + 2 {
			if play(); !p.Waiting {
				break
			}
		}
		for range 2 * LingerFrames {
			if p.Waiting || play() > 0 {
				t.Fatalf("seed %d: mips still load although nothing changes", seed)
			}
		}

		for i, x := range textures {
			fresh[i].Needs = x.Needs
		}
		p.PlanSettled(fresh, budget, &oddOwner{oddBytes}, 0)
		p.PlanSettled(textures, budget, &oddOwner{oddBytes}, frame)
		follow(textures)
		for range 2 * LingerFrames {
			if play(); !slices.Equal(targets(textures), targets(fresh)) {
				t.Fatalf("seed %d: it settled at %v, and with no past at %v", seed, targets(textures), targets(fresh))
			}
		}
	}
}

func TestThePinnedComeFirstAndThenTheNearestAndLargest(t *testing.T) {
	textures := []*Texture{newTexture(0, 1), newTexture(2, 1), newTexture(4, 1), newTexture(6, 1), newTexture(8, 1)}
	textures[0].Needs[Prefetched] = Need{Detail: 4, Pixels: 900}
	textures[1].Needs[Seen] = Need{Detail: 1, Pixels: 10}
	textures[2].Needs[Seen] = Need{Detail: 1, Pixels: 100}
	textures[3].Needs[Seen] = Need{Detail: 2, Pixels: 100}
	textures[4].Needs[Pinned] = Need{Whole: true}
	for count := range len(textures) + 1 {
		var p Planner
		bytes := int64(5 + 3*count)
		p.Plan(textures, Budget{bytes, bytes}, &oddOwner{}, 1)
		for i, x := range textures {
			if (x.Target == 0) != (i >= len(textures)-count) {
				t.Fatalf("with room for %d, the targets are %v", count, targets(textures))
			}
		}
	}
}

func TestAViewThatWaversLoadsNothingTwice(t *testing.T) {
	a, b := newTexture(0, 3), newTexture(2, 3)
	var p Planner
	loads, textures := 0, []*Texture{a, b}
	for frame := range uint64(200) {
		// Each needs its largest mip in turn, and only one fits.
		textures[frame/3%2].Needs[Seen], textures[1-frame/3%2].Needs[Seen] = Need{Detail: 0.5, Pixels: 50}, Need{Detail: 0.42, Pixels: 45}
		p.Plan(textures, Budget{80, 80}, &oddOwner{}, frame)
		loads += follow(textures)
	}
	if loads != 2 || a.Resident != 0 {
		t.Errorf("there were %d loads, and the levels are %v", loads, targets(textures))
	}
}
