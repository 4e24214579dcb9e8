package leaktest_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/plant"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A game leaks through the public API, on a real renderer.
type game struct {
	valley vkmem.Scope
	inside *plant.Leaks
	n      int // the round, from 1
	line   int // that is to be blamed

	chain *link
	slice []int64
	table map[int]int
}

type link struct {
	next *link
	_    int64
}

func (g *game) here() *game {
	if g.line == 0 {
		_, _, g.line, _ = runtime.Caller(1)
	}
	return g
}

func TestEachLeakOfAGameIsCaughtInItsMeterAtItsLine(t *testing.T) {
	r := rendertest.OpenPlain(t, render3d.Config{})
	shared := r.NewScope("shared")
	dot := tex.Pixels{Width: 1, Height: 1}
	atlas := rendertest.Must(tex.New(shared, dot, tex.Config{Name: "atlas"}))
	box := model.Box(1, 1, 1)
	part := model.Part{
		Mesh:     rendertest.Must(model.NewMesh(shared, "box", box)),
		Material: rendertest.Must(model.NewMaterial(shared, model.MaterialConfig{})),
	}
	calf := rendertest.Must(model.New(shared, "calf", part))
	dusk := tex.PaintPanorama(4, func(mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{1, 1, 1} })
	shader := model.ShaderConfig{Name: "water", Fragment: pipeline.Standard.Fragment}
	layer := stream.Config{
		Name: "ferns", Models: []model.Model{calf}, MaxChunks: 4, MaxInstances: 16, Workers: 1,
		Fill: func(context.Context, stream.Cell, *stream.Batch) error { return nil },
	}
	terrain := stream.TerrainConfig{
		Name: "hills", Material: part.Material, Quads: 2, MaxChunks: 16, Radius: 32, Workers: 1,
		Fill: func(context.Context, stream.Cell, *stream.Samples) error { return nil },
	}
	done := make(chan struct{})
	var started sync.WaitGroup
	t.Cleanup(func() { close(done); started.Wait() })
	wait := func() { <-done; started.Done() }
	at := mgl32.Ident4()

	for _, c := range []struct {
		meter    leaktest.Meter
		what     string
		perRound float64 // 0 if it comes in uneven steps, which take the default number of windows
		rounds   int
		round    func(*game)
	}{
		{leaktest.Records, `scope "cave" in "valley"`, 1, 5, func(g *game) { g.here().valley.NewScope("cave") }},
		{leaktest.Records, `texture "bark" in "valley"`, 1, 5, func(g *game) { _, _ = tex.New(g.here().valley, dot, tex.Config{Name: "bark"}) }},
		{leaktest.Records, `texture "mirror"`, 1, 5, func(g *game) { _, _ = tex.NewTarget(g.here().valley, "mirror", 4, 4) }},
		{leaktest.Records, `environment "dusk"`, 1, 1, func(g *game) {
			_, _ = tex.NewEnvironment(g.here().valley, dusk, tex.EnvironmentConfig{Name: "dusk", Side: 32})
		}},
		{leaktest.Records, `mesh "rock"`, 1, 5, func(g *game) { _, _ = model.NewMesh(g.here().valley, "rock", box) }},
		{leaktest.Records, `material "moss"`, 1, 5, func(g *game) { _, _ = model.NewMaterial(g.here().valley, model.MaterialConfig{Name: "moss"}) }},
		{leaktest.Records, `shader "water"`, 1, 2, func(g *game) { _, _ = model.NewShader(g.here().valley, shader) }},
		{leaktest.Records, `model "cart"`, 1, 5, func(g *game) { _, _ = model.New(g.here().valley, "cart", part) }},
		{leaktest.Records, `actor "calf" in "valley"`, 1, 5, func(g *game) { _, _ = actor.New(g.here().valley, calf, at) }},
		{leaktest.Records, `layer "ferns"`, 1, 2, func(g *game) { _, _ = stream.NewLayer(g.here().valley, layer) }},
		{leaktest.Records, `terrain "hills"`, 1, 2, func(g *game) { _, _ = stream.NewTerrain(g.here().valley, terrain) }},
		{leaktest.Records, `retained texture "atlas"`, 1, 5, func(g *game) { _, _ = atlas.Retain(g.here().valley) }},
		{leaktest.Records, `model "foal" kept alive by an actor`, 1, 5, func(g *game) {
			foal, _ := model.New(g.here().valley, "foal", part)
			_, _ = actor.New(g.valley, foal, at)
			foal.Release()
		}},
		{leaktest.Records, `actor "calf" in "valley": +0.0`, 0, 25, func(g *game) {
			if a, _ := actor.New(g.here().valley, calf, at); g.n%100 != 60 {
				a.Release()
			}
		}},
		{leaktest.Objects, "VkSemaphore", 1, 5, func(g *game) { _ = g.inside.Object() }},
		{leaktest.Callbacks, "for VkSemaphore, in object scope, in pieces of up to", 0, 100, func(g *game) { _ = g.inside.Object() }},
		{leaktest.Device, "for meshes", 256, 5, func(g *game) { _ = g.inside.DeviceMemory(256) }},
		{leaktest.GoHeap, "Go heap", 16, 20, func(g *game) { g.here().chain = &link{next: g.chain} }},
		{leaktest.GoHeap, "Go heap", 0, 100, func(g *game) { g.here().slice = append(g.slice, 1) }},
		{leaktest.GoHeap, "Go heap", 0, 100, func(g *game) { g.here().table[g.n] = 1 }},
		{leaktest.Files, "open file", 1, 5, func(g *game) { _ = g.inside.File() }},
		{leaktest.Mapped, fmt.Sprintf("mappings of %d KiB", os.Getpagesize()>>10), float64(os.Getpagesize()), 5, func(g *game) { _ = g.inside.Mapping() }},
		{leaktest.Threads, "threads", 1, 5, func(g *game) { _ = g.inside.Thread() }},
		{leaktest.Goroutines, "goroutine", 1, 5, func(g *game) { g.here(); started.Add(1); go wait() }},
	} {
		t.Run(c.what, func(t *testing.T) {
			g := &game{valley: r.NewScope("valley"), table: map[int]int{}}
			g.inside = plant.New(g.valley)
			defer g.valley.Release()
			defer g.inside.Release()
			// The driver compiles variants of its shaders over the first few rounds.
			options := []leaktest.Option{leaktest.WarmUp(max(c.rounds, 8))}
			if c.perRound != 0 {
				options = append(options, leaktest.ExtraWindows(0))
			}
			result := rendertest.Must(leaktest.Run(r, c.rounds, func() error { g.n++; c.round(g); return nil }, options...))
			if !result.Growth.Of(c.meter).Available {
				t.Skipf("this driver has no %s", c.meter)
			}
			site := ""
			if g.line != 0 {
				site = fmt.Sprint("leaktest/planted_test.go:", g.line)
			}
			if len(result.Findings) != 1 {
				t.Fatalf("want one finding; got %v", result.Findings)
			}
			if !slices.ContainsFunc(append(result.Findings, result.Findings[0].Consequences...), func(f leaktest.Finding) bool {
				heading, _, _ := strings.Cut(f.String(), "\n")
				return f.Meter == c.meter && strings.Contains(heading, c.what) && f.Site == site &&
					(c.perRound == 0 || math.Abs(f.PerRound-c.perRound) < 0.01)
			}) {
				t.Errorf("want %s at %q, +%v a round in %s; got %v and %v", c.what, site, c.perRound, c.meter, result.Findings, result.Notes)
			}
		})
	}
}

func TestALeakedRecordDoesNotBlameTheLineThatFindsItsPoolFull(t *testing.T) {
	r := rendertest.OpenPlain(t, render3d.Config{Textures: render3d.Pool{Initial: 8}})
	g, dot := &game{valley: r.NewScope("valley")}, tex.Pixels{Width: 1, Height: 1}
	result := rendertest.Must(leaktest.Run(r, 20, func() error {
		_, lost := tex.New(g.here().valley, dot, tex.Config{Name: "lost"})
		tidy, err := tex.New(g.valley, dot, tex.Config{Name: "tidy"})
		tidy.Release()
		return errors.Join(lost, err)
	}, leaktest.ExtraWindows(9)))
	if len(result.Findings) != 1 || slices.ContainsFunc(append(result.Findings, result.Findings[0].Consequences...), func(f leaktest.Finding) bool {
		return f.Site != "" && f.Site != fmt.Sprint("leaktest/planted_test.go:", g.line)
	}) {
		t.Errorf("got %v", result.Findings)
	}
}

func TestNamesThatARoundMakesAreNotKeptByTheCheck(t *testing.T) {
	r := rendertest.OpenPlain(t, render3d.Config{})
	var room vkmem.Scope
	n := 1000
	leaktest.Check(t, r, 10, func() {
		room.Release()
		n++
		room = r.NewScope(fmt.Sprint("the room that is numbered ", n))
		rendertest.Must(tex.New(room, tex.Pixels{Width: 1, Height: 1}, tex.Config{Name: fmt.Sprint("the picture that is numbered ", n)}))
	})
}
