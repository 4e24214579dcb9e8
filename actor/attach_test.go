package actor_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

func TestAnAttachedActorFollowsItsJoint(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	run, m, prop := subtests(t, r), load(r.Root(), puppet()), tile(r.Root(), blue)
	hand, up := joint(m, "right"), actor.Track{Clip: clip(m, "Up"), Seconds: 1, Weight: 1}

	run("through poses and moves, until it is detached", func(t *testing.T, scope vkmem.Scope) {
		holder, held := rt.Place(scope, m, 0, 0, 0), rt.Place(scope, prop, 50, 0, 0)
		holder.Pose(up)
		rt.Check(t, held.Attach(holder, hand))
		wantNear(t, "its place", position(held.Transform()), mgl32.Vec3{0.5, 0.5, 0})
		held.SetTransform(mgl32.Translate3D(0, 0.25, 0))
		wantTile(t, flat(t, r), 0.5, 0.75, blue)
		holder.Pose()
		holder.SetTransform(mgl32.Translate3D(-0.25, 0, 0))
		wantTile(t, flat(t, r), 0.25, 0.25, blue)
		holder.Pose(up)
		held.Detach()
		holder.SetTransform(mgl32.Translate3D(50, 0, 0))
		wantTile(t, flat(t, r), 0.25, 0.75, blue)
	})
	run("from one holder to another", func(t *testing.T, scope vkmem.Scope) {
		first, next, held := rt.Place(scope, m, 0, 0, 0), rt.Place(scope, m, 0, -0.75, 0), rt.Place(scope, prop, 0, 0, 0)
		rt.Check(t, held.Attach(first, hand))
		next.Pose(up)
		rt.Check(t, held.Attach(next, hand))
		first.Release()
		next.SetHidden(true)
		wantTile(t, flat(t, r), 0.5, -0.25, blue)
	})
	run("with the origin", func(t *testing.T, scope vkmem.Scope) {
		holder, held := rt.Place(scope, m, 1000, 0, 0), rt.Place(scope, prop, 0, 0, 0)
		rt.Check(t, held.Attach(holder, hand))
		r.ShiftOrigin(mgl32.Vec3{1000, 0, 0})
		wantNear(t, "its place", position(held.Transform()), mgl32.Vec3{0.5, 0, 0})
	})
	run("but never in a ring, or to a joint that is absent", func(t *testing.T, scope vkmem.Scope) {
		a, b := rt.Place(scope, m, 0, 0, 0), rt.Place(scope, m, 0, 0, 0)
		rt.Check(t, b.Attach(a, hand))
		if a.Attach(a, 0) == nil || a.Attach(b, 0) == nil || b.Attach(a, 99) == nil {
			t.Error("it was attached")
		}
		a.Pose(up)
		wantNear(t, "its place", position(b.Transform()), mgl32.Vec3{0.5, 0.5, 0})
	})
}

func TestReleasingTheRootOfAttachmentsLeavesThemStandingAndIsFlat(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m, prop, frame := load(r.Root(), puppet()), tile(r.Root(), blue), rt.Flat()
	hand, up := joint(m, "right"), actor.Track{Clip: clip(m, "Up"), Seconds: 1, Weight: 1}
	leaktest.Check(t, r, rt.Count(2000), func() {
		var chain [6]actor.Actor
		for i := range chain {
			if i < 5 {
				chain[i] = rt.Place(r.Root(), m, -2.5, -2.5, 0)
			} else {
				chain[i] = rt.Place(r.Root(), prop, 0, 0, 0)
			}
			if i > 0 {
				rt.Check(t, chain[i].Attach(chain[i-1], hand))
			}
		}
		rt.Check(t, r.Render(&frame))
		for _, a := range chain {
			a.Pose(up)
		}
		chain[0].Release()
		for i, a := range chain[1:] {
			wantNear(t, "a part's place", position(a.Transform()), mgl32.Vec3{0.5*float32(i) - 2, 0.5*float32(i) - 2, 0})
		}
		// The second is now a root, and the rest still follow it.
		chain[1].SetTransform(mgl32.Ident4())
		wantNear(t, "the prop's place", position(chain[5].Transform()), mgl32.Vec3{2, 2, 0})
		for _, i := range [...]int{3, 5, 1, 2, 4} {
			chain[i].Release()
		}
	})
}

// A link is what one actor of a tree should be, with whole numbers so that sums are exact.
type link struct {
	actor.Actor
	parent *link
	hand   bool // it hangs from its parent's hand, and not from its origin
	raised bool
	offset mgl32.Vec3
}

func (l *link) place() mgl32.Vec3 {
	switch {
	case l.parent == nil:
		return l.offset
	case !l.hand:
		return l.parent.place().Add(l.offset)
	case l.parent.raised:
		return l.parent.place().Add(l.offset).Add(mgl32.Vec3{0.5, 0.5, 0})
	}
	return l.parent.place().Add(l.offset).Add(mgl32.Vec3{0.5, 0, 0})
}

func (l *link) detach() { l.offset, l.parent = l.place(), nil }

func TestAttachedActorsAreWhereTheyShouldBeThroughRandomPlay(t *testing.T) {
	r := rt.OpenPlain(t, render3d.Config{})
	m, random, links := load(r.Root(), puppet()), rand.New(rand.NewPCG(3, 4)), make([]link, 24)
	hand, up := joint(m, "right"), actor.Track{Clip: clip(m, "Up"), Seconds: 1, Weight: 1}
	for i := range links {
		links[i].Actor = rt.Place(r.Root(), m, 0, 0, 0)
	}
	for step := 0; step < 20_000 && !t.Failed(); step++ {
		l, other := &links[random.IntN(len(links))], &links[random.IntN(len(links))]
		switch choice := random.IntN(200); {
		case choice < 50:
			ring, byHand := false, choice%2 == 0
			for above := other; above != nil; above = above.parent {
				ring = ring || above == l
			}
			if err := l.Attach(other.Actor, map[bool]model.Joint{true: hand}[byHand]); ring != (err != nil) {
				t.Fatalf("step %d: a ring is %t, and the error %v", step, ring, err)
			} else if !ring {
				l.parent, l.hand, l.offset = other, byHand, mgl32.Vec3{}
			}
		case choice < 90:
			l.offset = mgl32.Vec3{float32(random.IntN(9) - 4), float32(random.IntN(9) - 4), 0}
			l.SetTransform(mgl32.Translate3D(l.offset.Elem()))
		case choice < 120:
			l.raised = !l.raised
			l.Pose(map[bool]actor.Track{true: up}[l.raised])
		case choice < 125:
			l.detach()
			l.Detach()
		case choice < 130:
			for i := range links {
				if links[i].parent == l {
					links[i].detach()
				}
			}
			l.Release()
			*l = link{Actor: rt.Place(r.Root(), m, 0, 0, 0)}
		case choice == 130:
			rt.Check(t, r.Trim())
		case choice == 131:
			rt.Check(t, r.Render(&render3d.Frame{}))
		default:
			wantNear(t, "its place", position(l.Transform()), l.place())
		}
	}
}
