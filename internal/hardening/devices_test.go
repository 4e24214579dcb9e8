package hardening

import (
	"errors"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

func TestPicturesAreRightOnEveryDevice(t *testing.T) {
	// A portable device cannot filter depth, so it is compared with the real one when that does not either.
	unfiltered := simulate.Device{Name: "unfiltered", Lacks: simulate.MoltenVK.Lacks}
	references := map[bool]rendertest.Picture{}
	for _, device := range append([]simulate.Device{{Name: "real"}, unfiltered}, simulate.Devices...) {
		t.Run(device.Name, func(t *testing.T) {
			simulated(t, device)
			r := rendertest.Open(t, render3d.Config{Samples: 4, Anisotropy: 1, StagingBytes: 1 << 20})
			info, s := r.Info(), new(vkmem.Snapshot)
			r.Root().ReadSnapshot(s)
			if device.NoBC && info.BC || device.Bare && (info.Anisotropy || info.Timestamps) || device.Portable && (s.Callbacks.Available || !info.CommandPoolingOff) {
				t.Errorf("the renderer sees %+v, and callbacks %v", info, s.Callbacks.Available)
			}
			drawTextures(t, r)
			drawFramesInFlight(t, r)
			picture := drawLitScene(t, r)
			filters := !device.Portable && device.Name != unfiltered.Name
			if reference, ok := references[filters]; !ok {
				references[filters] = picture
			} else if differing := picture.Differing(reference); differing > 0 && (!device.Bare || differing > 64) {
				// A bare device has another kind of shadow map, which moves the shadow's edge.
				t.Errorf("%d pixels are not as on the real device", differing)
			}
		})
	}
}

// drawTextures shows a compressed texture, one that passes through the ring four times, and one that
// was updated, in the two halves of a split screen.
func drawTextures(t *testing.T, r *render3d.Renderer) {
	scope := r.NewScope("textures")
	defer scope.Release()
	updated := must(tex.New(scope, plain(8, white), tex.Config{}))
	check(t, updated.Update(0, image.Rect(0, 0, 8, 8), texels(8, blue)))
	for i, texture := range []tex.Texture{
		must(tex.Load(scope, files, "green.dds", tex.Config{})), must(tex.New(scope, plain(1024, red), tex.Config{})), updated,
	} {
		rendertest.Place(scope, card(scope, 0.5, texture), 0, 0.5-0.5*float32(i), 0)
	}
	f := rendertest.Flat()
	f.TimePasses = true
	f.Views = []render3d.View{{Camera: f.Camera, Area: image.Rect(0, 0, 32, 64)}, {Camera: f.Camera, Area: image.Rect(32, 0, 64, 64), Background: white}}
	p := rendertest.Capture(t, r, &f)
	for _, x := range []int{16, 48} {
		p.Want(x, 16, green)
		p.Want(x, 32, red)
		p.Want(x, 48, blue)
	}
	p.Want(16, 2, black)
	p.Want(48, 2, white)

	// One triangle has six bytes of indices, which must be padded to a multiple of four for the copy.
	must(model.NewMesh(scope, "odd", model.Geometry{Positions: make([]mgl32.Vec3, 3), Indices: []uint32{0, 1, 2}}))
}

// drawFramesInFlight draws frames into targets without waiting, each with a card that is released at
// once, so that its memory is wanted by the next.
func drawFramesInFlight(t *testing.T, r *render3d.Renderer) {
	scope, f := r.NewScope("targets"), rendertest.Flat()
	defer scope.Release()
	colours := []mgl32.Vec3{red, green, blue, white}
	var targets []tex.Texture
	for _, colour := range colours {
		target, passing := must(tex.NewTarget(scope, "target", 8, 8)), scope.NewScope("passing")
		rendertest.Place(passing, card(passing, 2, must(tex.New(passing, plain(300, colour), tex.Config{}))), 0, 0, 0)
		f.Views = []render3d.View{{Camera: f.Camera, Target: target}}
		check(t, r.Render(&f))
		passing.Release()
		targets = append(targets, target)
	}
	for i, target := range targets {
		rendertest.Place(scope, card(scope, 0.5, target), 0.5*float32(i)-0.75, 0, 0)
	}
	f.Views = nil
	p := rendertest.Capture(t, r, &f)
	for i, colour := range colours {
		p.Want(8+16*i, 32, colour)
	}
}

// drawLitScene has a bent, skinned column cast a shadow on streamed ground.
func drawLitScene(t *testing.T, r *render3d.Renderer) rendertest.Picture {
	scope := r.NewScope("lit")
	defer scope.Release()
	column := must(model.Load(scope, files, "column.glb"))
	bend, _ := column.Clip("Bend")
	rendertest.Place(scope, column, 0, 0, 0).Pose(actor.Track{Clip: bend, Seconds: 1, Weight: 1})
	config := oneEach(rendertest.Shape(scope, model.Box(2, 0.01, 2), model.MaterialConfig{}))
	config.NoShadows = true
	ground := must(stream.NewLayer(scope, config))
	check(t, errors.Join(ground.Update(mgl32.Vec3{}), ground.Wait(t.Context())))

	f := rendertest.Flat()
	f.Camera = render3d.Camera{Position: mgl32.Vec3{0, 5, 0}, Direction: mgl32.Vec3{0, -1, 0}, OrthoHeight: 4}
	// From 45° up, this makes white ground half white.
	f.Sun = render3d.Sun{Towards: mgl32.Vec3{0, 1, -1}, Color: white, Lux: 2.28, Shadows: render3d.Shadows{Distance: 8, Cascades: 1, Resolution: 256}}
	p := rendertest.Capture(t, r, &f)
	p.Want(56, 8, white.Mul(0.5))
	if shaded := p.Count(black); shaded < 100 || shaded > 400 {
		t.Errorf("the shadow covers %d pixels", shaded)
	}
	return p
}

func TestWhatPassesTheLeastLimitsIsRefused(t *testing.T) {
	simulated(t, simulate.Least)
	r := rendertest.Open(t, small())
	before := held(t, r)
	for name, call := range map[string]func() error{
		"a wide texture": func() error { return errOf(tex.New(r.Root(), tex.Pixels{Width: 4097, Height: 1}, tex.Config{})) },
		"a deep array": func() error {
			return errOf(tex.New(r.Root(), tex.Pixels{Width: 1, Height: 1, Layers: 257}, tex.Config{}))
		},
		"a tall target":  func() error { return errOf(tex.NewTarget(r.Root(), "", 1, 4097)) },
		"a large output": func() error { return r.Resize(4097, 1) },
		"over 1 GiB": func() error {
			return errOf(tex.New(r.Root(), tex.Pixels{Width: 4096, Height: 4096, Layers: 13}, tex.Config{}))
		},
	} {
		if call() == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if after := held(t, r); after != before {
		t.Errorf("the renderer held %+v, and now holds %+v", before, after)
	}
}

func errOf[T any](_ T, err error) error { return err }

func TestAFullCardCarriesOnOnceSomethingIsReleased(t *testing.T) {
	cramped := simulate.Discrete
	cramped.Heaps = &simulate.Heaps{LocalBytes: 80 << 20, HostBytes: 16 << 20, WindowBytes: 2 << 20}
	for name, c := range map[string]struct {
		device      simulate.Device
		make        func(vkmem.Scope) error
		least, most int
	}{
		"heap": {cramped, func(s vkmem.Scope) error {
			return errOf(tex.New(s, tex.Pixels{Width: 1024, Height: 1024}, tex.Config{NoMips: true}))
		}, 10, 20},
		"allocations": {simulate.Discrete, func(s vkmem.Scope) error { return errOf(tex.NewTarget(s, "", 1, 1)) }, 4080, 4096},
	} {
		t.Run(name, func(t *testing.T) {
			simulated(t, c.device)
			r := rendertest.OpenPlain(t, small())
			before, hoard := held(t, r), r.NewScope("hoard")
			made, err := -1, error(nil)
			for ; err == nil && made <= c.most; made++ {
				err = c.make(hoard)
			}
			if !errors.Is(err, vkmem.ErrOutOfMemory) || made < c.least {
				t.Fatalf("after %d textures: %v", made, err)
			}
			hoard.Release()

			// The released memory can be used at once, without a frame or a wait.
			level, f := r.NewScope("level"), rendertest.Flat()
			check(t, c.make(level))
			rendertest.Place(level, card(level, 2, must(tex.New(level, plain(4, green), tex.Config{}))), 0, 0, 0)
			rendertest.Capture(t, r, &f).Want(8, 8, green)
			level.Release()
			if after := held(t, r); after != before {
				t.Errorf("the renderer held %+v, and now holds %+v", before, after)
			}
		})
	}
}
