package offset

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestLabelsStayWithTheirRangesThroughFreesAndTrims(t *testing.T) {
	var a Allocator
	for range a.All() {
		t.Fatal("the zero allocator has a range")
	}
	a.Reset(1 << 30)
	random, live := rand.New(rand.NewPCG(1, 2)), []Range{}
	name := func(r Range) string { return strconv.FormatUint(r.Offset, 10) }
	for round := range 6 {
		for range 2000 {
			r, _ := a.Alloc(1+random.Uint64N(999), 64)
			if *a.Label(r) != (Label{}) {
				t.Fatalf("a new range has the label %v", *a.Label(r))
			}
			a.Label(r).Name, live = name(r), append(live, r)
		}
		live = slices.DeleteFunc(live, func(r Range) bool {
			freed := random.IntN(20) > 0
			if freed {
				a.Free(r)
			}
			return freed
		})
		if round%2 == 0 {
			a.Trim()
		}
		slices.SortFunc(live, func(a, b Range) int { return cmp.Compare(a.Offset, b.Offset) })
		i := 0
		for r, label := range a.All() {
			if r.Offset != live[i].Offset || r.Size != live[i].Size || label.Name != name(r) || *a.Label(live[i]) != label {
				t.Fatalf("round %d: %v has the label %v, want %v", round, r, label, live[i])
			}
			i++
		}
		if i != len(live) {
			t.Fatalf("round %d: %d ranges of %d were listed", round, i, len(live))
		}
	}
}
