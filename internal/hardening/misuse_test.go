package hardening

import (
	"context"
	"errors"
	"image"
	"io"
	"math"
	"reflect"
	"testing"
	"time"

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

// A kit has a handle of every kind.
type kit struct {
	Scope       vkmem.Scope
	Texture     tex.Texture
	Target      tex.Texture
	Environment tex.Environment
	Mesh        model.Mesh
	Material    model.Material
	Shader      model.Shader // always the standard one
	Model       model.Model
	Actor       actor.Actor
	Layer       stream.Layer
	Terrain     stream.Terrain
	TextureSet  model.TextureSet
	Lamp        lighting.Lamp
	Volume      lighting.ProbeVolume
	Reflection  lighting.ReflectionProbe
	Decal       lighting.Decal
}

func flatGround(m model.Material) stream.TerrainConfig {
	return stream.TerrainConfig{
		Material: m, Quads: 2, Radius: 64, MaxChunks: 32, Workers: 1,
		Fill: func(context.Context, stream.Cell, *stream.Samples) error { return nil },
	}
}

var sky = tex.PaintPanorama(4, func(mgl32.Vec3) mgl32.Vec3 { return white })

// newKit leaves the environment out, since filtering one is slow.
func newKit(r *render3d.Renderer) kit {
	k := kit{Scope: r.NewScope("kit")}
	k.Texture = must(tex.New(k.Scope, plain(1, green), tex.Config{}))
	k.Target = must(tex.NewTarget(k.Scope, "target", 4, 4))
	k.Mesh = must(model.NewMesh(k.Scope, "quad", model.Quad(1, 1)))
	k.Material = must(model.NewMaterial(k.Scope, model.MaterialConfig{Unlit: true}))
	k.Model = must(model.Load(k.Scope, files, "light.glb"))
	k.Actor = rendertest.Place(k.Scope, k.Model, 0, 0, 0)
	k.Layer = must(stream.NewLayer(k.Scope, oneEach(k.Model)))
	k.Terrain = must(stream.NewTerrain(k.Scope, flatGround(k.Material)))
	k.TextureSet = must(model.NewTextureSet(k.Scope, "props"))
	k.Lamp = must(lighting.NewLamp(k.Scope, torch))
	k.Volume = must(lighting.NewProbeVolume(k.Scope, twoProbes))
	k.Reflection = must(lighting.NewReflectionProbe(k.Scope, mirror))
	k.Decal = must(lighting.NewDecal(k.Scope, lighting.DecalConfig{BaseColorMap: k.Texture}, mgl32.Ident4()))
	return k
}

func (k *kit) handles() (all []reflect.Value) {
	for _, field := range reflect.ValueOf(*k).Fields() {
		if !field.IsZero() || k.Scope == (vkmem.Scope{}) {
			all = append(all, field)
		}
	}
	return all
}

// makers are the calls that make something in a scope, out of a kit's handles.
func makers(scope vkmem.Scope, k *kit) map[string]func() error {
	return map[string]func() error{
		"a material": func() error { return errOf(model.NewMaterial(scope, model.MaterialConfig{BaseColorMap: k.Texture})) },
		"a model":    func() error { return errOf(model.New(scope, "", model.Part{Mesh: k.Mesh, Material: k.Material})) },
		"levels":     func() error { return errOf(model.NewLevels(scope, "", model.Level{Model: k.Model})) },
		"an actor":   func() error { return errOf(actor.New(scope, k.Model, mgl32.Ident4())) },
		"a layer":    func() error { return errOf(stream.NewLayer(scope, oneEach(k.Model))) },
		"a terrain":  func() error { return errOf(stream.NewTerrain(scope, flatGround(k.Material))) },
		"a lamp":     func() error { return errOf(lighting.NewLamp(scope, lighting.LampConfig{Carrier: k.Actor})) },
		"a decal": func() error {
			return errOf(lighting.NewDecal(scope, lighting.DecalConfig{BaseColorMap: k.Texture}, mgl32.Ident4()))
		},
		"a model with a set": func() error { return errOf(model.Loader{TextureSet: k.TextureSet}.Load(scope, files, "light.glb")) },

		"a retained texture":  func() error { return errOf(k.Texture.Retain(scope)) },
		"a retained mesh":     func() error { return errOf(k.Mesh.Retain(scope)) },
		"a retained material": func() error { return errOf(k.Material.Retain(scope)) },
		"a retained model":    func() error { return errOf(k.Model.Retain(scope)) },
	}
}

// argument makes a value of any type, with every number in it set to number. Integers take a NaN as -1.
func argument(t *testing.T, kind reflect.Type, number float64) reflect.Value {
	v := reflect.New(kind).Elem()
	switch {
	case kind == reflect.TypeFor[context.Context]():
		v.Set(reflect.ValueOf(t.Context()))
	case kind == reflect.TypeFor[io.Writer]():
		v.Set(reflect.ValueOf(io.Discard))
	case v.CanFloat():
		v.SetFloat(number)
	case v.CanInt() && math.IsNaN(number):
		v.SetInt(-1)
	case v.CanInt() && number != 0:
		v.SetInt(math.MaxInt64)
	case kind.Kind() == reflect.Pointer && kind.Elem() != reflect.TypeFor[vkmem.Snapshot]():
		v.Set(reflect.New(kind.Elem()))
		v.Elem().Set(argument(t, kind.Elem(), number))
	case kind.Kind() == reflect.Pointer:
		v.Set(reflect.New(kind.Elem()))
	case kind.Kind() == reflect.Func:
		v.Set(reflect.MakeFunc(kind, func([]reflect.Value) []reflect.Value { return nil }))
	case kind.Kind() == reflect.Slice && number != 0:
		v.Set(reflect.Append(v, argument(t, kind.Elem(), number)))
	case kind.Kind() == reflect.Array:
		for i := range v.Len() {
			v.Index(i).Set(argument(t, kind.Elem(), number))
		}
	case kind.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				field.Set(argument(t, field.Type(), number))
			}
		}
	}
	return v
}

// callAll calls every method of a value, and gives each error result to judge. A panic fails the test.
func callAll(t *testing.T, receiver reflect.Value, number float64, skip map[string]bool, judge func(method string, err error)) {
	for method, bound := range receiver.Methods() {
		if skip[method.Name] {
			continue
		}
		name, kind := receiver.Type().String()+"."+method.Name, bound.Type()
		var args []reflect.Value
		for in := range kind.Ins() {
			args = append(args, argument(t, in, number))
		}
		call := bound.Call
		if kind.IsVariadic() {
			call = bound.CallSlice
		}
		func() {
			defer func() {
				if p := recover(); p != nil {
					t.Errorf("%s with %v panicked: %v", name, number, p)
				}
			}()
			for _, result := range call(args) {
				if result.Type() == reflect.TypeFor[error]() {
					err, _ := result.Interface().(error)
					judge(name, err)
				}
			}
		}()
	}
}

func TestEveryCallAfterCloseIsRefusedOrDoesNothing(t *testing.T) {
	r := rendertest.Open(t, small())
	k := newKit(r)
	k.Environment = must(tex.NewEnvironment(k.Scope, sky, tex.EnvironmentConfig{}))
	if err := r.Close(); !errors.Is(err, vkmem.ErrLeaked) || errors.Is(err, render3d.ErrValidation) {
		t.Fatalf("Close gave %v", err)
	}
	closed := func(call string, err error) {
		if !errors.Is(err, vkmem.ErrClosed) {
			t.Errorf("%s gave %v", call, err)
		}
	}
	for _, v := range append(k.handles(), reflect.ValueOf(r)) {
		callAll(t, v, 0, map[string]bool{"Close": true}, closed)
	}
	for name, call := range makers(k.Scope, &k) {
		closed("making "+name, call())
	}
	closed("tex.New", errOf(tex.New(r.Root(), plain(1, red), tex.Config{})))
	closed("tex.Load", errOf(tex.Load(r.NewScope("late"), files, "green.dds", tex.Config{})))
	closed("tex.NewTarget", errOf(tex.NewTarget(k.Scope, "", 1, 1)))
	closed("tex.NewEnvironment", errOf(tex.NewEnvironment(k.Scope, sky, tex.EnvironmentConfig{})))
	closed("model.NewMesh", errOf(model.NewMesh(k.Scope, "", model.Quad(1, 1))))
	closed("model.Load", errOf(model.Load(k.Scope, files, "light.glb")))
	closed("model.NewTextureSet", errOf(model.NewTextureSet(k.Scope, "")))
	closed("lighting.NewProbeVolume", errOf(lighting.NewProbeVolume(k.Scope, twoProbes)))
	closed("lighting.NewReflectionProbe", errOf(lighting.NewReflectionProbe(k.Scope, mirror)))
	closed("lighting.LoadProbeVolume", errOf(lighting.LoadProbeVolume(k.Scope, files, "green.dds")))
	actor.SetTransforms([]actor.Actor{k.Actor}, []mgl32.Mat4{mgl32.Ident4()})
	check(t, r.Close())
}

func TestEveryCallOnAZeroHandleIsRefusedOrDoesNothing(t *testing.T) {
	for _, v := range new(kit).handles() {
		callAll(t, v, 0, nil, func(call string, err error) {
			if !errors.Is(err, vkmem.ErrStale) {
				t.Errorf("%s gave %v", call, err)
			}
		})
	}
}

func TestEveryCallOnAStaleHandleIsRefusedOrLeavesItsSuccessorAlone(t *testing.T) {
	r := rendertest.Open(t, small())
	stale := newKit(r)
	stale.Scope.Release()
	successor, before := newKit(r), held(t, r)
	refused := func(call string, err error) {
		if !errors.Is(err, vkmem.ErrStale) {
			t.Errorf("%s gave %v", call, err)
		}
	}
	for _, v := range stale.handles() {
		callAll(t, v, 0, nil, refused)
	}
	for name, call := range makers(successor.Scope, &stale) {
		refused("making "+name, call())
	}
	for _, v := range successor.handles() {
		if !v.Interface().(handle).Valid() {
			t.Errorf("%v was ended", v)
		}
	}
	if after := held(t, r); after != before {
		t.Errorf("the renderer held %+v, and now holds %+v", before, after)
	}
}

func TestAbsurdArgumentsLeaveTheRendererWorking(t *testing.T) {
	r, f := rendertest.Open(t, small()), rendertest.Flat()
	f.Unlit = true
	before := held(t, r)
	for _, number := range []float64{0, math.NaN(), math.Inf(1), math.MaxFloat32} {
		k := newKit(r)
		unbroken := func(call string, err error) {
			if errors.Is(err, render3d.ErrValidation) || errors.Is(err, render3d.ErrDeviceLost) {
				t.Errorf("%s with %v gave %v", call, number, err)
			}
		}
		// The skipped methods would release the handle, or rightly change what the later calls do.
		skip := map[string]bool{"Release": true, "Close": true, "SetBudget": true, "SetSamples": true, "SetRenderScale": true, "ShiftOrigin": true}
		for _, v := range append(k.handles(), reflect.ValueOf(r)) {
			callAll(t, v, number, skip, unbroken)
		}
		unbroken("Render", r.Render(&f))
		r.FailAllocation(0)
		k.Scope.Release()
	}
	scope := r.NewScope("after")
	rendertest.Place(scope, card(scope, 2, tex.Texture{}), 0, 0, 0)
	rendertest.Capture(t, r, &f).Want(8, 8, white)
	scope.Release()
	if after := held(t, r); after.textureBytes != before.textureBytes || after.meshBytes != before.meshBytes || after.arenaBytes+after.lightingBytes != 0 {
		t.Errorf("the renderer held %+v, and now holds %+v", before, after)
	}
}

func TestActorsThatAreNotFiniteHideNothingElse(t *testing.T) {
	r, f := rendertest.Open(t, small()), rendertest.Flat()
	good := card(r.Root(), 1, must(tex.New(r.Root(), plain(1, green), tex.Config{})))
	bad := card(r.Root(), 2, must(tex.New(r.Root(), plain(1, red), tex.Config{})))
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	var last actor.Actor
	for _, transform := range []mgl32.Mat4{{}, mgl32.Translate3D(nan, 0, 0), mgl32.Scale3D(inf, 1, 1), mgl32.Translate3D(0, -inf, 0), mgl32.Scale3D(nan, nan, nan)} {
		for range 50 {
			must(actor.New(r.Root(), bad, transform))
			last = rendertest.Place(r.Root(), bad, 0, 0, 1)
			last.SetTransform(transform)
			rendertest.Place(r.Root(), good, 0, 0, 0)
		}
	}
	if p := rendertest.Capture(t, r, &f); p.Count(green) != 64 || p.Count(black) != 256-64 {
		t.Errorf("%d pixels are green and %d black", p.Count(green), p.Count(black))
	}
	last.SetTransform(mgl32.Translate3D(0, 0, 1))
	rendertest.Capture(t, r, &f).Want(8, 8, red)
}

func TestSizesOfZeroOrLessAreRefused(t *testing.T) {
	r := rendertest.Open(t, small())
	before := held(t, r)
	for _, size := range []image.Point{{0, 0}, {4, 0}, {0, 4}, {-4, -4}, {math.MaxInt, math.MaxInt}, {1 << 32, 1 << 32}} {
		for name, err := range map[string]error{
			"tex.New":       errOf(tex.New(r.Root(), tex.Pixels{Width: size.X, Height: size.Y}, tex.Config{})),
			"tex.NewTarget": errOf(tex.NewTarget(r.Root(), "", size.X, size.Y)),
			"Resize":        r.Resize(size.X, size.Y),
		} {
			if err == nil {
				t.Errorf("%s accepted %v", name, size)
			}
		}
	}
	if _, err := render3d.New(render3d.Config{Width: -1}); err == nil {
		t.Error("a width of -1 was accepted")
	}
	if after := held(t, r); after != before || r.Size() != image.Pt(16, 16) {
		t.Errorf("the renderer held %+v, and now holds %+v at %v", before, after, r.Size())
	}
}

func TestAnotherRenderersHandleIsRefused(t *testing.T) {
	r := rendertest.Open(t, small())
	own, foreign := newKit(r), newKit(rendertest.Open(t, small()))
	before := held(t, r)
	calls := makers(own.Scope, &foreign)
	frame := func(change func(*render3d.Frame)) func() error {
		f := rendertest.Flat()
		change(&f)
		return func() error { return r.Render(&f) }
	}
	calls["a target"] = frame(func(f *render3d.Frame) { f.Views = []render3d.View{{Target: foreign.Target}} })
	calls["billboards"] = frame(func(f *render3d.Frame) { f.Billboards = []render3d.BillboardBatch{{Texture: foreign.Texture}} })
	calls["an overlay"] = frame(func(f *render3d.Frame) {
		f.Overlay = []*overlay.List{{Commands: []overlay.Command{{Texture: foreign.Texture}}}}
	})
	calls["Prepare"] = func() error { return r.Prepare(new(rendertest.Flat()), foreign.Model) }
	calls["Attach"] = func() error { return own.Actor.Attach(foreign.Actor, 0) }
	calls["SetCarrier"] = func() error { return own.Lamp.SetCarrier(foreign.Actor) }
	calls["Decal.Update"] = func() error {
		return own.Decal.Update(lighting.DecalConfig{BaseColorMap: own.Target, EmissiveMap: foreign.Texture})
	}
	calls["SetMaterial"] = func() error { return own.Actor.SetMaterial(foreign.Material) }
	calls["Update"] = func() error { return own.Material.Update(model.MaterialConfig{BaseColorMap: foreign.Texture}) }
	for name, call := range calls {
		if err := call(); !errors.Is(err, vkmem.ErrForeign) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if after := held(t, r); after != before {
		t.Errorf("the renderer held %+v, and now holds %+v", before, after)
	}

	// Both have the same slot, and each must move in its own renderer.
	actor.SetTransforms([]actor.Actor{own.Actor, foreign.Actor}, []mgl32.Mat4{mgl32.Translate3D(1, 0, 0), mgl32.Translate3D(2, 0, 0)})
	if a, b := own.Actor.Transform().At(0, 3), foreign.Actor.Transform().At(0, 3); a != 1 || b != 2 {
		t.Errorf("the actors stand at %v and %v", a, b)
	}
}

func TestAFillThatPanicsOrNeverReturnsDoesNotStopClose(t *testing.T) {
	r, stuck := rendertest.Open(t, small()), make(chan struct{})
	defer close(stuck)
	scope := r.NewScope("level")
	config := oneEach(card(scope, 1, tex.Texture{}))
	config.Fill = func(context.Context, stream.Cell, *stream.Batch) error { panic("no ferns") }
	layer := must(stream.NewLayer(scope, config))
	if err := errors.Join(layer.Update(black), layer.Wait(t.Context())); !errors.Is(err, stream.ErrFillPanicked) {
		t.Errorf("a panic gave %v", err)
	}
	config.Fill = func(context.Context, stream.Cell, *stream.Batch) error { <-stuck; return nil }
	layer = must(stream.NewLayer(scope, config))
	soon, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := errors.Join(layer.Update(black), layer.Wait(soon)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("waiting gave %v", err)
	}
	check(t, r.Render(new(rendertest.Flat())))
	scope.Release()
	check(t, r.Close())
}
