package hardening

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// The model of ownership is two rules. A handle is valid until it, or a scope above it, is released.
// A resource exists while a valid handle leads to it, directly or through what it uses.
type (
	handle interface {
		Valid() bool
		Release()
	}
	owned struct {
		handle
		scope    *owned
		resource *resource
		released bool
	}
	resource struct {
		kind string
		uses []*resource
	}
	owners struct {
		*rapid.T
		r   *render3d.Renderer
		all []*owned
	}
)

func (o *owned) valid() bool { return o == nil || !o.released && o.scope.valid() }

// pick draws a handle of one type, which is usually valid.
func pick[H handle](m *owners) (H, *owned) {
	staleToo := rapid.IntRange(0, 7).Draw(m.T, "stale too") == 7
	fitting := slices.DeleteFunc(slices.Clone(m.all), func(o *owned) bool {
		_, fits := o.handle.(H)
		return !fits || !staleToo && !o.valid()
	})
	if len(fitting) == 0 {
		m.Skip("there is no such handle")
	}
	o := fitting[rapid.IntRange(0, len(fitting)-1).Draw(m.T, "handle")]
	return o.handle.(H), o
}

// accepted checks that a call worked just when all its handles were valid.
func (m *owners) accepted(err error, given ...*owned) bool {
	valid := !slices.ContainsFunc(given, func(o *owned) bool { return !o.valid() })
	if valid && err != nil || !valid && !errors.Is(err, vkmem.ErrStale) {
		m.Fatalf("the handles were valid: %v, and the call gave %v", valid, err)
	}
	return valid
}

// create makes a resource in some scope, and now and then has one of its allocations fail.
func create[H handle](m *owners, kind string, build func(vkmem.Scope) (H, error), from ...*owned) {
	scope, in := pick[vkmem.Scope](m)
	m.r.FailAllocation(max(rapid.IntRange(-8, 2).Draw(m.T, "failing allocation"), 0))
	h, err := build(scope)
	m.r.FailAllocation(0)
	if !errors.Is(err, vkmem.ErrInjected) && m.accepted(err, append(from, in)...) {
		r := &resource{kind: kind}
		for _, o := range from {
			r.uses = append(r.uses, o.resource)
		}
		m.all = append(m.all, &owned{handle: h, scope: in, resource: r})
	}
}

func retain[H interface {
	handle
	Retain(vkmem.Scope) (H, error)
}](m *owners) {
	h, original := pick[H](m)
	scope, in := pick[vkmem.Scope](m)
	if again, err := h.Retain(scope); m.accepted(err, original, in) {
		m.all = append(m.all, &owned{handle: again, scope: in, resource: original.resource})
	}
}

var publicCalls = map[string]func(*owners){
	"NewScope": func(m *owners) {
		create(m, "scope", func(s vkmem.Scope) (vkmem.Scope, error) { s = s.NewScope("inner"); return s, s.Err() })
	},
	"tex.New": func(m *owners) {
		create(m, "texture", func(s vkmem.Scope) (tex.Texture, error) { return tex.New(s, plain(1, red), tex.Config{}) })
	},
	"NewMesh": func(m *owners) {
		create(m, "mesh", func(s vkmem.Scope) (model.Mesh, error) { return model.NewMesh(s, "", model.Quad(1, 1)) })
	},
	"NewMaterial": func(m *owners) {
		texture, o := pick[tex.Texture](m)
		create(m, "material", func(s vkmem.Scope) (model.Material, error) {
			return model.NewMaterial(s, model.MaterialConfig{BaseColorMap: texture})
		}, o)
	},
	"Material.Update": func(m *owners) {
		material, changed := pick[model.Material](m)
		texture, o := pick[tex.Texture](m)
		if m.accepted(material.Update(model.MaterialConfig{BaseColorMap: texture}), changed, o) {
			changed.resource.uses[0] = o.resource
		}
	},
	"model.New": func(m *owners) {
		mesh, a := pick[model.Mesh](m)
		material, b := pick[model.Material](m)
		create(m, "model", func(s vkmem.Scope) (model.Model, error) {
			return model.New(s, "", model.Part{Mesh: mesh, Material: material})
		}, a, b)
	},
	"actor.New": func(m *owners) {
		drawn, o := pick[model.Model](m)
		create(m, "actor", func(s vkmem.Scope) (actor.Actor, error) { return actor.New(s, drawn, mgl32.Ident4()) }, o)
	},
	"Actor.SetMaterial": func(m *owners) {
		a, changed := pick[actor.Actor](m)
		material, o := pick[model.Material](m)
		if m.accepted(a.SetMaterial(material), changed, o) {
			changed.resource.uses = append(changed.resource.uses[:1], o.resource)
		}
	},
	"NewLayer": func(m *owners) {
		drawn, o := pick[model.Model](m)
		create(m, "layer", func(s vkmem.Scope) (stream.Layer, error) { return stream.NewLayer(s, oneEach(drawn)) }, o)
	},
	"Texture.Retain":  retain[tex.Texture],
	"Mesh.Retain":     retain[model.Mesh],
	"Material.Retain": retain[model.Material],
	"Model.Retain":    retain[model.Model],
	"Release": func(m *owners) {
		if h, o := pick[handle](m); o != m.all[0] {
			h.Release()
			o.released = true
		}
	},
}

func (m *owners) agreesWith(s *vkmem.Snapshot) {
	want, seen := map[string]int64{"scope": 1}, map[*resource]bool{}
	var reach func(*resource)
	reach = func(r *resource) {
		if !seen[r] {
			seen[r] = true
			want[r.kind]++
			for _, used := range r.uses {
				reach(used)
			}
		}
	}
	for i, o := range m.all {
		if o.Valid() != o.valid() {
			m.Fatalf("handle %d, a %s, says that it is valid: %v", i, o.resource.kind, o.Valid())
		}
		if o.valid() {
			reach(o.resource)
		}
	}
	m.r.Root().ReadSnapshot(s)
	c := &s.Records
	for kind, count := range map[string]vkmem.RecordCount{
		"scope": c.Scopes, "texture": c.Textures, "mesh": c.Meshes, "material": c.Materials, "model": c.Models, "actor": c.Actors, "layer": c.Layers,
	} {
		if count.Live != want[kind] {
			m.Fatalf("%d of %s are live, and should be %d", count.Live, kind, want[kind])
		}
	}
}

func TestRandomCallsFollowTheRulesOfOwnership(t *testing.T) {
	r, s := rendertest.Open(t, small()), new(vkmem.Snapshot)
	before := held(t, r)
	rapid.Check(t, func(t *rapid.T) {
		top := r.NewScope("top")
		defer top.Release()
		m := &owners{T: t, r: r, all: []*owned{{handle: top, resource: &resource{kind: "scope"}}}}
		actions := map[string]func(*rapid.T){"": func(*rapid.T) { m.agreesWith(s) }}
		for name, call := range publicCalls {
			actions[name] = func(*rapid.T) { call(m) }
		}
		t.Repeat(actions)
	})
	if after := held(t, r); after != before {
		t.Errorf("the renderer held %+v, and now holds %+v", before, after)
	}
	if c := &s.Records; c.Actors.Created == 0 || c.Layers.Created == 0 || c.RetainedHandles.Created == 0 {
		t.Errorf("some kinds were never made: %+v", *c)
	}
}
