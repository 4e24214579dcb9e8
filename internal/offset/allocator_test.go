package offset

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/plateau/plateau/internal/alloctest"
)

// model knows an allocator's live ranges, in order.
type model struct {
	size uint64
	live []Range
}

func (m *model) hasRoom(size, align uint64) bool {
	start := uint64(0)
	for _, r := range append(slices.Clip(m.live), Range{Offset: m.size}) {
		if (start+align-1)/align*align+size <= r.Offset {
			return true
		}
		start = r.Offset + r.Size
	}
	return false
}

func TestAllocatorAgreesWithAListOfRanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var a Allocator
		var m model
		unit := rapid.SampledFrom([]uint64{1, 7, 1 << 12, 1<<40 + 1}).Draw(t, "unit")
		sizes := rapid.Map(rapid.Uint64Range(1, 200), func(n uint64) uint64 { return n * unit })
		alloc := func(t *rapid.T) {
			size, align := sizes.Draw(t, "size"), uint64(1)<<rapid.IntRange(0, 8).Draw(t, "align")
			r, ok := a.Alloc(size, align)
			if ok != m.hasRoom(size, align) {
				t.Fatalf("Alloc succeeded: %v, with %v live of %d", ok, m.live, m.size)
			}
			if !ok {
				return
			}
			if r.Size != size || r.Offset%align != 0 {
				t.Fatalf("got %+v", r)
			}
			m.live = append(m.live, r)
			slices.SortFunc(m.live, func(a, b Range) int { return cmp.Compare(a.Offset, b.Offset) })
		}
		step := map[string]func(*rapid.T){
			"alloc": alloc, "alloc more": alloc, "alloc yet more": alloc,
			"free": func(t *rapid.T) {
				if len(m.live) > 0 {
					i := rapid.IntRange(0, len(m.live)-1).Draw(t, "which")
					a.Free(m.live[i])
					m.live = slices.Delete(m.live, i, i+1)
				}
			},
			"grow": func(t *rapid.T) {
				m.size += sizes.Draw(t, "more")
				a.Grow(m.size)
			},
			"trim": func(*rapid.T) {
				a.Grow(1)
				m.size = max(m.size, 1)
				a.Reserve(4*len(m.live) + 2*initialNodes)
				a.Trim()
			},
			"": func(t *rapid.T) {
				var used, end uint64
				for _, r := range m.live {
					if r.Offset < end {
						t.Fatalf("ranges overlap: %v", m.live)
					}
					used, end = used+r.Size, r.Offset+r.Size
				}
				if end > m.size || a.Size() != m.size || a.Used() != used || a.End() != end {
					t.Fatalf("size, used, end = %d, %d, %d; want %d, %d, %d", a.Size(), a.Used(), a.End(), m.size, used, end)
				}
			},
		}
		for range 8 {
			t.Repeat(step)
		}
		for _, r := range m.live {
			a.Free(r)
		}
		if r, ok := a.Alloc(m.size, 256); !ok || r.Offset != 0 {
			t.Fatalf("the whole range did not come back: %+v, %v", r, ok)
		}
	})
}

func TestWholeRangeCanBeTakenAtAnySize(t *testing.T) {
	var a Allocator
	if _, ok := a.Alloc(1, 1); ok {
		t.Error("the zero Allocator gave a range")
	}
	for _, size := range []uint64{1, 17, 1000, 1<<32 + 3, 1<<63 + 12345, math.MaxUint64} {
		a.Reset(size)
		r, ok := a.Alloc(size, 1<<16)
		if !ok || r.Offset != 0 || a.End() != size {
			t.Errorf("size %d: got %+v, %v", size, r, ok)
		}
		if _, ok := a.Alloc(1, 1); ok {
			t.Errorf("size %d: a full range gave more", size)
		}
	}
}

func TestAlignmentNearTheTopDoesNotWrap(t *testing.T) {
	var a Allocator
	a.Reset(math.MaxUint64)
	a.Alloc(1, 1)
	if r, ok := a.Alloc(math.MaxUint64-1, 4); ok {
		t.Errorf("got %+v", r)
	}
	if r, ok := a.Alloc(1<<63-1, 1<<63); !ok || r.Offset != 1<<63 {
		t.Errorf("got %+v, %v", r, ok)
	}
}

func TestExactHoleIsFoundAmongSmallerOnes(t *testing.T) {
	var a Allocator
	a.Reset(1030 + 1 + 1025 + 1)
	fitting, _ := a.Alloc(1030, 1)
	a.Alloc(1, 1)
	smaller, _ := a.Alloc(1025, 1)
	a.Alloc(1, 1)
	a.Free(fitting)
	a.Free(smaller)
	if r, ok := a.Alloc(1030, 1); !ok || r.Offset != 0 {
		t.Errorf("got %+v, %v", r, ok)
	}
}

func TestPaddingAndHolesAreUsedBeforeTheEnd(t *testing.T) {
	var a Allocator
	a.Reset(1 << 20)
	a.Alloc(10, 1)
	aligned, _ := a.Alloc(1001, 256)
	inPadding, _ := a.Alloc(246, 2)
	a.Alloc(5000, 1)
	a.Free(aligned)
	again, _ := a.Alloc(1001, 256)
	if got := []uint64{aligned.Offset, inPadding.Offset, again.Offset}; !slices.Equal(got, []uint64{256, 10, 256}) {
		t.Errorf("offsets = %v", got)
	}
}

func TestEmptyRangeHoldsNothing(t *testing.T) {
	var a Allocator
	r, ok := a.Alloc(0, 16)
	a.Free(r)
	if !ok || r != (Range{}) || a.Used() != 0 {
		t.Errorf("got %+v, %v, with %d used", r, ok, a.Used())
	}
}

func TestMisusePanicsBeforeItCorrupts(t *testing.T) {
	for name, misuse := range map[string]func(*Allocator, Range){
		"double free":      func(a *Allocator, r Range) { a.Free(r); a.Free(r) },
		"free after reset": func(a *Allocator, r Range) { a.Reset(100); a.Free(r) },
	} {
		t.Run(name, func(t *testing.T) {
			var a Allocator
			a.Reset(100)
			r, _ := a.Alloc(10, 1)
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse(&a, r)
		})
	}
}

// churn returns a function that replaces one of count live ranges.
func churn(tb testing.TB, a *Allocator, count int) func() {
	random := rand.New(rand.NewPCG(1, 2))
	a.Reset(uint64(count) << 16)
	live := make([]Range, count)
	return func() {
		r := &live[random.IntN(count)]
		a.Free(*r)
		var ok bool
		if *r, ok = a.Alloc(1+random.Uint64N(1<<16), 1<<random.IntN(9)); !ok {
			tb.Fatal("a half-empty range is too fragmented")
		}
	}
}

func TestChurnNeitherAllocatesNorGrows(t *testing.T) {
	var a Allocator
	const count = 120
	step := churn(t, &a, count)
	const steps = 100_000
	alloctest.None(t, steps, steps, step)
	if len(a.nodes) > 2*count+2 {
		t.Errorf("%d nodes", len(a.nodes))
	}
	alloctest.None(t, 0, 1, func() { a.Reset(5) })
}

func BenchmarkFreeAndAlloc(b *testing.B) {
	step := churn(b, new(Allocator), 10_000)
	for b.Loop() {
		step()
	}
}
