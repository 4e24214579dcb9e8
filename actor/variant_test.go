package actor_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gltfbuild"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// banner is a red tile that is green in "Summer" and blue in "Winter". In a second, "Bleach" turns the red and the blue white.
func banner() []byte {
	var f gltfbuild.File
	p := tileOf(&f, red)
	f.AddVariant("Summer", &p, f.AddMaterial(gltfbuild.Unlit(0, 1, 0, 1)))
	f.AddVariant("Winter", &p, f.AddMaterial(gltfbuild.Unlit(0, 0, 1, 1)))
	f.AddNode(gltfbuild.Node{Mesh: new(f.AddMesh(p))})
	f.AddClip("Bleach", recolor(0, red, white), recolor(2, blue, white))
	return f.GLB()
}

func ExampleActor_SetVariant() {
	r, err := render3d.New(render3d.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()
	level := r.NewScope("castle")
	defer level.Release()

	flag, err := model.Load(level, fstest.MapFS{"banner.glb": {Data: banner()}}, "banner.glb")
	if err != nil {
		log.Fatal(err)
	}
	a, err := actor.New(level, flag, mgl32.Ident4())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(flag.Variants(), a.SetVariant("Winter"))
	// Output: [Summer Winter] <nil>
}

func TestEachActorHasItsOwnVariant(t *testing.T) {
	r := rt.Open(t, render3d.Config{})
	run := subtests(t, r)
	run("and can go back", func(t *testing.T, scope vkmem.Scope) {
		m := load(scope, banner())
		left, _, right := rt.Place(scope, m, -0.5, 0, 0), rt.Place(scope, m, 0, 0, 0), rt.Place(scope, m, 0.5, 0, 0)
		m.Release()
		rt.Check(t, errors.Join(left.SetVariant("Summer"), right.SetVariant("Winter"), r.Trim()))
		p := flat(t, r)
		wantTile(t, p, -0.5, 0, green)
		wantTile(t, p, 0, 0, red)
		wantTile(t, p, 0.5, 0, blue)

		if err := left.SetVariant("Spring"); err == nil || !strings.Contains(err.Error(), `no variant "Spring" among its 2: ["Summer" "Winter"]`) {
			t.Errorf("an unknown variant gave %v", err)
		}
		rt.Check(t, errors.Join(right.SetVariant(""), left.SetMaterial(rt.Must(model.NewMaterial(scope, model.MaterialConfig{Unlit: true})))))
		p = flat(t, r)
		wantTile(t, p, -0.5, 0, white)
		p.Want(48, 32, red)
		rt.Check(t, left.SetMaterial(model.Material{}))
		wantTile(t, flat(t, r), -0.5, 0, green)
		if left.Release(); !errors.Is(left.SetVariant(""), vkmem.ErrStale) {
			t.Error("a stale actor took a variant")
		}
	})
	run("at every level of detail", func(t *testing.T, scope vkmem.Scope) {
		m := rt.Must(model.NewLevels(scope, "levels", model.Level{Model: tile(scope, white), UpTo: 1}, model.Level{Model: load(scope, banner())}))
		if rt.Check(t, rt.Place(scope, m, 0, 0, 0).SetVariant("Winter")); !slices.Equal(m.Variants(), []string{"Summer", "Winter"}) {
			t.Errorf("the variants are %q", m.Variants())
		}
		wantTile(t, flat(t, r), 0, 0, blue)
	})
	run("whose material a clip drives", func(t *testing.T, scope vkmem.Scope) {
		m := load(scope, banner())
		a := rt.Place(scope, m, 0, 0, 0)
		a.Pose(actor.Track{Clip: clip(m, "Bleach"), Seconds: 0.5, Weight: 1})
		for _, c := range []struct {
			variant string
			want    mgl32.Vec3
		}{{"Winter", mgl32.Vec3{0.5, 0.5, 1}}, {"Summer", green}, {"", mgl32.Vec3{1, 0.5, 0.5}}} {
			rt.Check(t, a.SetVariant(c.variant))
			wantTile(t, flat(t, r), 0, 0, c.want)
		}
	})
	run("and shares its draw with those alike", func(t *testing.T, scope vkmem.Scope) {
		m, frame := load(scope, banner()), rt.Flat()
		actors := make([]actor.Actor, 20)
		for i := range actors {
			actors[i] = rt.Place(scope, m, 0, 0, 0)
		}
		round, names := 0, m.Variants()
		alloctest.None(t, 4, 20, func() {
			round++
			for _, a := range actors {
				rt.Check(t, a.SetVariant(names[round%2]))
			}
			rt.Check(t, r.Render(&frame))
		})
		if stats := r.Stats(); stats.Draws != 1 || stats.Instances != len(actors) {
			t.Errorf("%d instances took %d draws", stats.Instances, stats.Draws)
		}
	})
}
