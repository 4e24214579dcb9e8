package vkmem

import (
	"errors"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
)

func TestScopeListsAndReleasesWhatItOwns(t *testing.T) {
	h, root := stocked(t)
	level := root.NewScope("valley")
	h.Make(ledger.Mesh, seal.Open(level.NewScope("cave")), "rock", 5000)
	list := level.Records()
	if len(list) != 2 || len(Records()) != 4 || level.DeviceBytes() != 5000 || root.DeviceBytes() != 6000 {
		t.Fatalf("%+v, with %d B of %d B", list, level.DeviceBytes(), root.DeviceBytes())
	}
	if r := list[0]; r.Kind != "mesh" || r.Name != "rock" || r.Scope != "cave" || !strings.HasPrefix(r.Site, "vkmem/scope_test.go:") {
		t.Errorf("the largest is %+v", r)
	}
	level.Release()
	if !errors.Is(level.Err(), ErrStale) || len(Records()) != 1 {
		t.Errorf("after Release: %v and %+v", level.Err(), Records())
	}
}

func TestScopeReachesItsRenderer(t *testing.T) {
	h, root := stocked(t)
	h.Pending = 77
	if n := root.PendingBytes(); n != 77 {
		t.Errorf("%d B are pending", n)
	}
	root.SetBudget(Budget{DeviceBytes: 1000})
	if err := h.Tables[ledger.Texture].Charge(0, 1001); !errors.Is(err, ErrBudget) {
		t.Errorf("over budget gave %v", err)
	}
	h.Ledger.FailAllocation(1)
	if err := root.NewScope("valley").NewScope("cave").Err(); !errors.Is(err, ErrOutOfMemory) || !errors.Is(err, ErrInjected) {
		t.Errorf("a scope beneath a failed one gave %v", err)
	}
}

func TestABudgetIsToldOfWhatMovesInFromAReleasedScope(t *testing.T) {
	h, root := stocked(t)
	cave, valley := root.NewScope("cave"), root.NewScope("valley")
	if _, err := h.Make(ledger.Mesh, seal.Open(cave), "rock", 5000).Retain(seal.Open(valley)); err != nil {
		t.Fatal(err)
	}
	var told []error
	for _, s := range []Scope{root, valley} { // the root is over already, and gains nothing
		s.SetBudget(Budget{DeviceBytes: 4000, OnExceeded: func(err error) { told = append(told, err) }})
	}
	cave.Release()
	if len(told) != 1 || !strings.Contains(told[0].Error(), `scope "valley"`) || !strings.Contains(told[0].Error(), "rock") {
		t.Errorf("the budgets were told %v", told)
	}
}

func TestInvalidScopesDoNothing(t *testing.T) {
	h, root := stocked(t)
	h.Pending = 77
	stale := root.NewScope("gone")
	stale.Release()
	check := func(s Scope) {
		t.Helper()
		s.SetHidden(true)
		s.SetBudget(Budget{DeviceBytes: 1})
		s.Release()
		s.ReadSnapshot(new(Snapshot))
		if s.Valid() || s.Hidden() || s.NewScope("x").Valid() || s.Name() != "" || s.PendingBytes()+s.DeviceBytes() != 0 ||
			len(s.Records()) != 0 {
			t.Errorf("an invalid scope (%v) did something", s.Err())
		}
	}
	check(Scope{})
	check(stale)
	var s Snapshot
	if root.ReadSnapshot(&s); s.StaleUses != 3 {
		t.Errorf("%d stale uses, want 3", s.StaleUses)
	}
	_ = h.Ledger.Close()
	check(root)
}
