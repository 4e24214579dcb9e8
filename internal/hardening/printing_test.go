package hardening

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/overlay"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// wantPrinted checks a handle's text under fmt's verbs and under both of slog's handlers.
func wantPrinted(t *testing.T, handle fmt.Stringer, want string) {
	t.Helper()
	for _, verb := range []string{"%v", "%+v", "%s"} {
		if got := fmt.Sprintf(verb, handle); got != want {
			t.Errorf("%s gives %s, want %s", verb, got, want)
		}
	}
	var text, json bytes.Buffer
	slog.New(slog.NewTextHandler(&text, nil)).Info("", "handle", handle)
	slog.New(slog.NewJSONHandler(&json, nil)).Info("", "handle", handle)
	for _, logged := range []string{text.String(), json.String()} {
		if !strings.Contains(logged, strconv.Quote(want)) {
			t.Errorf("slog wrote %s, want %s", logged, want)
		}
	}
}

// namedHandles makes a handle of every kind in a new scope, and keys each by its kind.
func namedHandles(parent vkmem.Scope, name string) map[string]fmt.Stringer {
	scope := parent.NewScope(name)
	shape := rendertest.Shape(scope, model.Quad(1, 1), model.MaterialConfig{Name: name})
	material := must(model.NewMaterial(scope, model.MaterialConfig{Name: name}))
	layer, terrain := oneEach(shape), flatGround(material)
	layer.Name, terrain.Name = name, name
	lamp, volume, reflection := torch, twoProbes, mirror
	lamp.Name, volume.Name, reflection.Name = name, name, name
	return map[string]fmt.Stringer{
		"scope": scope, "model": shape, "material": material,
		"texture":     must(tex.New(scope, plain(1, green), tex.Config{Name: name})),
		"environment": must(tex.NewEnvironment(scope, sky, tex.EnvironmentConfig{Name: name})),
		"mesh":        must(model.NewMesh(scope, name, model.Quad(1, 1))),
		"shader":      must(model.NewShader(scope, model.ShaderConfig{Name: name, Fragment: must(os.ReadFile("../pipeline/standard/standard.frag.spv"))})),
		"actor":       rendertest.Place(scope, shape, 0, 0, 0),
		"layer":       must(stream.NewLayer(scope, layer)),
		"terrain":     must(stream.NewTerrain(scope, terrain)),
		"readback":    must(render3d.NewReadback(scope, render3d.ReadbackConfig{Name: name})),
		"font":        must(overlay.NewFont(scope, overlay.FontConfig{Name: name})),

		"texture set":      must(model.NewTextureSet(scope, name)),
		"lamp":             must(lighting.NewLamp(scope, lamp)),
		"probe volume":     must(lighting.NewProbeVolume(scope, volume)),
		"reflection probe": must(lighting.NewReflectionProbe(scope, reflection)),
		"decal":            must(lighting.NewDecal(scope, lighting.DecalConfig{Name: name}, mgl32.Ident4())),
	}
}

func TestHandlesPrintTheirKindAndName(t *testing.T) {
	config := small()
	config.Debug = true
	r := rendertest.Open(t, config)
	handles := namedHandles(r.Root(), "bark")
	wantAll := func(format string) {
		t.Helper()
		for kind, handle := range handles {
			wantPrinted(t, handle, fmt.Sprintf(format, kind))
		}
	}
	wantAll(`%s "bark"`)
	wantPrinted(t, r.Root(), `scope "root"`)
	retained := must(handles["texture"].(tex.Texture).Retain(r.Root()))

	// A game may log from any goroutine, which the race detector checks here.
	scope := handles["scope"].(vkmem.Scope)
	var logging sync.WaitGroup
	logging.Go(func() {
		for _, handle := range handles {
			_ = handle.String()
		}
	})
	scope.Release()
	logging.Wait()
	must(model.NewMesh(r.NewScope("successor"), "successor", model.Quad(1, 1)))
	wantAll("released %s")
	wantPrinted(t, retained, `retained texture "bark"`)
	wantPrinted(t, scope.NewScope("orphan"), "scope that could not be made")

	var s vkmem.Snapshot
	if r.Root().ReadSnapshot(&s); s.StaleUses != 0 {
		t.Errorf("printing counted as %d stale uses", s.StaleUses)
	}
	_ = r.Close() // reports what this test did not release
	wantAll("%s of a closed renderer")

	handles = map[string]fmt.Stringer{
		"scope": vkmem.Scope{}, "texture": tex.Texture{}, "environment": tex.Environment{}, "mesh": model.Mesh{},
		"material": model.Material{}, "shader": model.Shader{}, "model": model.Model{}, "actor": actor.Actor{},
		"layer": stream.Layer{}, "terrain": stream.Terrain{}, "font": &overlay.Font{}, "texture set": model.TextureSet{},
		"lamp": lighting.Lamp{}, "probe volume": lighting.ProbeVolume{}, "reflection probe": lighting.ReflectionProbe{}, "decal": lighting.Decal{},
	}
	wantAll("zero %s")
	wantPrinted(t, (*overlay.Font)(nil), "nil font")
}
