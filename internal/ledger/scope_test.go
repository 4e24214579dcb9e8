package ledger

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRetainedModelMovesWithItsPartsToTheRetainingScope(t *testing.T) {
	w := openWorld(t, Options{})
	first, second := w.Root().NewScope("first"), w.Root().NewScope("second")
	shared := must(w.model(first, "fox").Retain(second))
	if first.DeviceBytes() != meshBytes || second.DeviceBytes() != 0 || !w.meshes.Within(0, second) {
		t.Errorf("first has %d B and second %d B", first.DeviceBytes(), second.DeviceBytes())
	}
	first.Release()
	if second.DeviceBytes() != meshBytes || w.Root().DeviceBytes() != meshBytes || shared.Name() != "fox" {
		t.Errorf("second has %d B of %d, and %q", second.DeviceBytes(), w.Root().DeviceBytes(), shared.Name())
	}
	second.Release()
	if err := w.Close(); err != nil || w.polls != 2 {
		t.Errorf("Close gave %v after %d polls", err, w.polls)
	}
}

// The oracle knows only handles: which are live, in which scope, and which model each keeps alive.
func TestRandomOwnershipAgreesWithASimpleModel(t *testing.T) {
	type entry struct {
		Handle
		kind         Kind
		scope        *entry
		model        int
		dead, hidden bool
	}
	above := func(e *entry, is func(*entry) bool) bool {
		for ; e != nil; e = e.scope {
			if is(e) {
				return true
			}
		}
		return false
	}
	dead := func(e *entry) bool { return above(e, func(e *entry) bool { return e.dead }) }

	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(Options{Unpooled: rapid.Bool().Draw(t, "unpooled")})
		defer w.Close()
		all := []*entry{{Handle: w.Root()}}
		pick := func(t *rapid.T, kind Kind) *entry {
			live := slices.DeleteFunc(slices.Clone(all), func(e *entry) bool { return e.kind != kind || dead(e) })
			if len(live) == 0 {
				t.Skip()
			}
			return live[rapid.IntRange(0, len(live)-1).Draw(t, "pick")]
		}
		t.Repeat(map[string]func(*rapid.T){
			"scope": func(t *rapid.T) {
				s := pick(t, Scope)
				all = append(all, &entry{Handle: s.NewScope("s"), scope: s})
			},
			"model": func(t *rapid.T) {
				s := pick(t, Scope)
				all = append(all, &entry{Handle: w.model(s.Handle, "m"), kind: Model, scope: s, model: len(all)})
			},
			"actor": func(t *rapid.T) {
				s, m := pick(t, Scope), pick(t, Model)
				all = append(all, &entry{Handle: w.actor(s.Handle, m.Handle), kind: Actor, scope: s, model: m.model})
			},
			"retain": func(t *rapid.T) {
				s, m := pick(t, Scope), pick(t, Model)
				all = append(all, &entry{Handle: must(m.Retain(s.Handle)), kind: Model, scope: s, model: m.model})
			},
			"hide": func(t *rapid.T) {
				s := pick(t, Scope)
				s.hidden = !s.hidden
				s.SetHidden(s.hidden)
			},
			"release": func(t *rapid.T) {
				e := all[rapid.IntRange(0, len(all)-1).Draw(t, "any")]
				e.Release()
				e.dead = e.scope != nil
			},
			"trim": func(t *rapid.T) {
				if err := w.Ledger.Trim(); err != nil {
					t.Fatal(err)
				}
			},
			"": func(t *rapid.T) {
				models, actors := map[int]bool{}, 0
				for _, e := range all {
					if e.Valid() == dead(e) {
						t.Fatalf("a %s is valid: %v", e.kind, e.Valid())
					}
					if e.Valid() && e.kind != Scope {
						models[e.model] = true
					}
					if e.Valid() && e.kind == Actor {
						actors++
						if want := above(e, func(e *entry) bool { return e.hidden }); w.hidden[e.slot] != want {
							t.Fatalf("an actor should be hidden: %v", want)
						}
					}
				}
				want := int64(len(models)*meshBytes + actors*actorBytes)
				if w.models.Live() != len(models) || w.Root().DeviceBytes() != want {
					t.Fatalf("%d models in %d B, want %d in %d B", w.models.Live(), w.Root().DeviceBytes(), len(models), want)
				}
				for _, e := range all {
					var listed int64
					for _, g := range e.Groups() {
						listed += g.DeviceBytes
					}
					if listed != e.DeviceBytes() {
						t.Fatalf("a scope counts %d B and lists %d B", e.DeviceBytes(), listed)
					}
				}
			},
		})
		for _, e := range all {
			e.Release()
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
	})
}
