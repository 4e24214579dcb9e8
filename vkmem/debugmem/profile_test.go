package debugmem

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/ledger/ledgertest"
)

func TestDifferenceOfTwoProfilesIsWhatWasMadeBetweenThem(t *testing.T) {
	take := func() *profile.Profile {
		var data bytes.Buffer
		if err := WriteProfile(&data); err != nil {
			t.Fatal(err)
		}
		p, err := profile.Parse(&data)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	h := ledgertest.New(t, ledger.Options{Track: true})
	h.Make(ledger.Mesh, h.Ledger.Root(), "rock", 100)
	before := take()
	for range 3 {
		h.Make(ledger.Texture, h.Ledger.Root(), "bark", 4096)
	}
	before.Scale(-1) // as -diff_base does
	diff, err := profile.Merge([]*profile.Profile{take(), before})
	if err != nil || len(diff.Sample) != 1 {
		t.Fatalf("got %v and %v", err, diff)
	}
	s := diff.Sample[0]
	madeHere := slices.ContainsFunc(s.Location, func(l *profile.Location) bool { return strings.HasSuffix(l.Line[0].Function.Name, t.Name()) })
	if !slices.Equal(s.Value, []int64{3, 3 * 4096}) || s.Location[0].Line[0].Function.Name != `texture "bark"` || !madeHere {
		t.Errorf("got %v", diff)
	}
}
