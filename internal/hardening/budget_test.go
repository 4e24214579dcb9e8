package hardening

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/lighting"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// charged lists a call for each kind of resource that a budget counts.
func charged(r *render3d.Renderer) map[string]func(vkmem.Scope) error {
	mesh, paint := must(model.NewMesh(r.Root(), "quad", model.Quad(1, 1))), must(model.NewMaterial(r.Root(), model.MaterialConfig{}))
	m, sky := must(model.New(r.Root(), "quad", model.Part{Mesh: mesh, Material: paint})), tex.PaintPanorama(4, func(mgl32.Vec3) mgl32.Vec3 { return white })
	return map[string]func(vkmem.Scope) error{
		"texture":     func(s vkmem.Scope) error { return errOf(tex.New(s, plain(8, red), tex.Config{NoMips: true})) },
		"target":      func(s vkmem.Scope) error { return errOf(tex.NewTarget(s, "target", 8, 8)) },
		"environment": func(s vkmem.Scope) error { return errOf(tex.NewEnvironment(s, sky, tex.EnvironmentConfig{})) },
		"mesh":        func(s vkmem.Scope) error { return errOf(model.NewMesh(s, "mesh", model.Box(1, 1, 1))) },
		"material":    func(s vkmem.Scope) error { return errOf(model.NewMaterial(s, model.MaterialConfig{})) },
		"model": func(s vkmem.Scope) error {
			return errOf(model.New(s, "model", model.Part{Mesh: mesh, Material: paint}))
		},
		"file":  func(s vkmem.Scope) error { return errOf(model.Load(s, files, "light.glb")) },
		"actor": func(s vkmem.Scope) error { return errOf(actor.New(s, m, mgl32.Ident4())) },
		"layer": func(s vkmem.Scope) error { return errOf(stream.NewLayer(s, oneEach(m))) },

		"probe volume":     func(s vkmem.Scope) error { return errOf(lighting.NewProbeVolume(s, twoProbes)) },
		"reflection probe": func(s vkmem.Scope) error { return errOf(lighting.NewReflectionProbe(s, mirror)) },
		"decal":            func(s vkmem.Scope) error { return errOf(lighting.NewDecal(s, lighting.DecalConfig{}, mgl32.Ident4())) },
	}
}

// allocations counts the ranges of device memory that were ever taken.
func allocations(r *render3d.Renderer) (count int64) {
	var s vkmem.Snapshot
	r.Root().ReadSnapshot(&s)
	for _, class := range s.Device.BySize {
		count += class.Allocations
	}
	return count
}

func TestACallThatIsOneByteOverBudgetTakesNoDeviceMemory(t *testing.T) {
	r := rt.Open(t, small())
	for name, call := range charged(r) {
		scope := r.NewScope(name)
		check(t, call(scope))
		needs := scope.DeviceBytes()
		scope.SetBudget(vkmem.Budget{DeviceBytes: 2*needs - 1})
		before := allocations(r)
		if err := call(scope); !errors.Is(err, vkmem.ErrBudget) || allocations(r) != before {
			t.Errorf("%s: %d allocations before the error %v", name, allocations(r)-before, err)
		}
		// An environment also holds its image during the call.
		if scope.SetBudget(vkmem.Budget{DeviceBytes: 2 * needs}); name != "environment" {
			check(t, call(scope))
		}
	}
}

func TestAModelThatAPoolCannotHoldTakesNoDeviceMemory(t *testing.T) {
	config := small()
	config.Textures.Limit = 1
	r := rt.Open(t, config)
	must(tex.New(r.Root(), plain(1, red), tex.Config{}))
	before := allocations(r)
	if _, err := model.Load(r.Root(), files, "light.glb"); !errors.Is(err, vkmem.ErrPoolFull) || allocations(r) != before {
		t.Errorf("%d allocations before the error %v", allocations(r)-before, err)
	}
}

func TestABudgetCallbackThatPanicsLeavesEverythingWhole(t *testing.T) {
	r := rt.Open(t, small())
	calls := charged(r)
	calls["a release that moves a mesh in"] = func(s vkmem.Scope) error {
		level := r.NewScope("level")
		must(must(model.NewMesh(level, "mesh", model.Box(1, 1, 1))).Retain(s))
		level.Release()
		return nil
	}
	before := held(t, r)
	for name, call := range calls {
		control, scope := r.NewScope("control"), r.NewScope(name)
		check(t, call(control))
		scope.SetBudget(vkmem.Budget{DeviceBytes: 1, OnExceeded: func(err error) { panic(err) }})
		func() {
			defer func() {
				if err, _ := recover().(error); !errors.Is(err, vkmem.ErrBudget) {
					t.Errorf("%s: the panic was %v", name, err)
				}
			}()
			check(t, call(scope))
		}()
		if scope.DeviceBytes() != control.DeviceBytes() {
			t.Errorf("%s: the scope holds %d B, want %d", name, scope.DeviceBytes(), control.DeviceBytes())
		}
		check(t, r.Render(&render3d.Frame{}))
		control.Release()
		if scope.Release(); held(t, r) != before {
			t.Errorf("%s: %+v are held, want %+v", name, held(t, r), before)
		}
	}
}

func TestARefusalDoesNotLookAtEveryRecord(t *testing.T) {
	r := rt.OpenPlain(t, small())
	scope := r.NewScope("level")
	must(tex.New(scope, tex.Pixels{Width: 512, Height: 512}, tex.Config{Name: "atlas", NoMips: true}))
	for i := range 5000 {
		must(model.NewMesh(scope, strconv.Itoa(i), model.Quad(1, 1)))
	}
	scope.SetBudget(vkmem.Budget{DeviceBytes: 1})
	var err error
	// Listing the meshes, which all differ, would take hundreds of bytes for each.
	if bytes := allocated(func() { _, err = model.NewMesh(scope, "more", model.Quad(1, 1)) }); bytes > 32<<10 {
		t.Errorf("the refusal allocated %d B", bytes)
	}
	if !errors.Is(err, vkmem.ErrBudget) || !strings.Contains(err.Error(), `texture "atlas"`) || !strings.Contains(err.Error(), "every mesh together") {
		t.Errorf("the error is %v", err)
	}
}
