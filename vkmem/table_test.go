package vkmem

import (
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/ledger"
)

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestTableShowsUsedRowsAndSaysUnavailable(t *testing.T) {
	_, root := stocked(t)
	var s Snapshot
	root.ReadSnapshot(&s)
	table := squeezed(s.String())
	for _, want := range []string{"driver's bytes used unavailable", "other 24", "texture 1 8 1 1 0", "VkImage 1 5", "up to 1024 B 1 1 0"} {
		if !strings.Contains(table, want) || strings.Contains(table, "VkSampler") {
			t.Fatalf("want %q and no VkSampler in\n%s", want, s)
		}
	}
}

func TestCompareShowsChurnApartFromGrowth(t *testing.T) {
	h, root := stocked(t)
	var before, after Snapshot
	root.ReadSnapshot(&before)
	h.Make(ledger.Actor, h.Ledger.Root(), "calf", 0).Release()
	h.Make(ledger.Mesh, h.Ledger.Root(), "rock", 0)
	root.ReadSnapshot(&after)
	before.CHeapBytes = Reading{}
	changes := Compare(&before, &after)
	text := squeezed(changes.String())
	if !slices.Contains(changes, Change{"record: mesh: live", 0, 1, false}) || !slices.Contains(changes, Change{"record: actor: created", 0, 1, true}) ||
		!strings.Contains(text, "record: mesh: live 0 1 +1") || strings.Contains(text, "actor: live") || strings.Contains(text, "C heap") {
		t.Errorf("got\n%s", changes)
	}
}
