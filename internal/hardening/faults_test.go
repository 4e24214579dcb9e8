package hardening

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/actor"
	"github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

var faults = []struct {
	name string
	simulate.Fault
	cause error
}{
	{"once", simulate.Fault{Result: vk.ErrorOutOfDeviceMemory}, vkmem.ErrOutOfMemory},
	{"lasting", simulate.Fault{Result: vk.ErrorOutOfHostMemory, Lasting: true}, vkmem.ErrOutOfMemory},
	{"lost", simulate.Fault{Result: vk.ErrorDeviceLost}, render3d.ErrDeviceLost},
}

// A trial is some work with one fault in it, on a discrete card, which has the most calls to fail.
type trial struct {
	*testing.T
	simulation *simulate.Simulation
	fault      simulate.Fault
	cause      error
	struck     error
}

// sweep makes each call fail in turn, until the work ends before the call. The kinds of fault take
// turns, and with PLATEAU_SOAK set each is tried at every call.
func sweep(t *testing.T, leastCalls int, play func(*trial)) {
	call := 0
	for struck := true; struck; {
		call, struck = call+1, false
		for kind, f := range faults {
			if kind != call%len(faults) && os.Getenv("PLATEAU_SOAK") == "" {
				continue
			}
			f.Call = call
			tr := &trial{fault: f.Fault, cause: f.cause}
			t.Run(fmt.Sprint(f.name, call), func(t *testing.T) {
				tr.T, tr.simulation = t, simulated(t, simulate.Discrete)
				play(tr)
			})
			leftOut := tr.T == nil // by -run
			struck = struck || tr.struck != nil || leftOut && call < 4*leastCalls
		}
	}
	if call <= leastCalls {
		t.Errorf("only %d calls were made to fail", call-1)
	}
}

// attempt does work under the fault, and checks that its error names the cause. Only a fault that
// does not last may be got round.
func (tr *trial) attempt(work func() error) error {
	tr.simulation.Inject(tr.fault)
	err := work()
	tr.struck = tr.simulation.Struck()
	tr.simulation.Inject(simulate.Fault{})
	tr.Logf("the fault: %v; the error: %v", tr.struck, err)
	switch {
	case tr.struck == nil:
		check(tr, err)
	case err == nil && (tr.fault.Lasting || tr.fault.Result == vk.ErrorDeviceLost):
		tr.Error("the fault gave no error")
	case err != nil && (!errors.Is(err, tr.cause) || !strings.Contains(err.Error(), tr.fault.Result.Error())):
		tr.Error("the error does not name the cause")
	}
	return err
}

// survives reports whether the renderer can go on after an error. If not, it checks that it says so.
func (tr *trial) survives(r *render3d.Renderer, err error) bool {
	if !errors.Is(err, render3d.ErrDeviceLost) {
		return true
	}
	// A command buffer that cannot be ended takes its uploads with it.
	if tr.fault.Result != vk.ErrorDeviceLost && !strings.Contains(err.Error(), "vkEndCommandBuffer") {
		tr.Error("the device was given up")
	}
	f := rendertest.Flat()
	for _, err := range []error{
		r.Render(&f), errOf(r.Capture(&f)), r.Finish(), r.Settle(), r.Trim(),
		errOf(tex.New(r.Root(), plain(1, red), tex.Config{})), errOf(model.Load(r.Root(), files, "light.glb")),
	} {
		if !errors.Is(err, render3d.ErrDeviceLost) {
			tr.Errorf("a call on a lost device gave %v", err)
		}
	}
	return false
}

// open opens a renderer, which is validated where the fault is one that it has to carry on from.
func (tr *trial) open() *render3d.Renderer {
	config := small()
	config.Validate = !tr.fault.Lasting && tr.fault.Result != vk.ErrorDeviceLost
	return rendertest.OpenPlain(tr, config)
}

func TestEveryFaultInStartUpLeavesNothing(t *testing.T) {
	sweep(t, 50, func(tr *trial) {
		var r *render3d.Renderer
		if tr.attempt(func() (err error) {
			if r, err = render3d.New(small()); err == nil {
				err = r.Settle()
			}
			return err
		}) == nil {
			f := rendertest.Flat()
			f.Background = blue
			rendertest.Capture(tr, r, &f).Want(8, 8, blue)
		}
		if r != nil {
			check(tr, r.Close())
		}
	})
}

func TestEveryFaultInALoadRollsBack(t *testing.T) {
	document := must(model.Decode(t.Context(), files, "light.glb"))
	sweep(t, 30, func(tr *trial) {
		r := tr.open()
		before, scope := held(tr, r), r.NewScope("level")
		var (
			column  model.Model
			texture tex.Texture
			layer   stream.Layer
			mesh    model.Mesh
		)
		steps := []func() error{
			func() (err error) { column, err = model.Load(scope, files, "light.glb"); return err },
			func() (err error) {
				texture, err = tex.New(scope, plain(600, red), tex.Config{NoMips: true})
				return err
			}, // it fills the ring
			func() error { return texture.Update(0, image.Rect(0, 0, 600, 600), texels(600, green)) },
			func() error { return errOf(model.Upload(scope, document)) },
			func() (err error) { mesh, err = model.NewMesh(scope, "", model.Quad(1, 1)); return err },
			func() error { return mesh.Rewrite(model.Sphere(1, 8)) },
			func() (err error) { layer, err = stream.NewLayer(scope, oneEach(column)); return err },
			func() error { return errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(tr.Context())) },
			r.Settle,
		}
		done := 0
		finish := func() error {
			for ; done < len(steps); done++ {
				records := liveRecords(r)
				if err := steps[done](); err != nil {
					if now := liveRecords(r); now != records {
						tr.Errorf("step %d failed and left %d records", done, now-records)
					}
					return err
				}
			}
			return nil
		}
		err := tr.attempt(finish)
		if err != nil && tr.fault.Lasting && !errors.Is(err, render3d.ErrDeviceLost) {
			// A queued upload that failed between calls is reported by the next call that returns an error.
			if err = r.Settle(); err != nil && !errors.Is(err, tr.cause) {
				tr.Fatal(err)
			}
		}
		if !tr.survives(r, err) {
			scope.Release()
			check(tr, r.Close())
			return
		}
		check(tr, finish())
		filled := 0
		check(tr, layer.Inspect(func(cell stream.Cell, instances []stream.Instance) {
			if filled++; len(instances) != 1 || instances[0].Position != (mgl32.Vec3{1, 0, 1}) {
				tr.Errorf("%v holds %+v", cell, instances)
			}
		}))
		if filled < 9 || layer.Stats().Failed != 0 {
			tr.Errorf("%d cells are filled: %+v", filled, layer.Stats())
		}
		scope.Release()
		if after := held(tr, r); after != before {
			tr.Errorf("the renderer held %+v, and now holds %+v", before, after)
		}
	})
}

// liveRecords leaves out chunks, which a layer keeps as they arrive.
func liveRecords(r *render3d.Renderer) int64 {
	s := new(vkmem.Snapshot)
	r.Root().ReadSnapshot(s)
	return s.Records.Total.Live - s.Records.Chunks.Live
}

func TestEveryFaultInAFrameOrAResizeLeavesTheNextFrameRight(t *testing.T) {
	sweep(t, 40, func(tr *trial) {
		r, f := tr.open(), rendertest.Flat()
		f.TimePasses = true
		scope := r.NewScope("level")
		queued := must(tex.Upload(scope, must(tex.Decode(context.Background(), files, "green.dds")), tex.Config{}))
		must(actor.New(scope, card(scope, 2, queued), mgl32.Translate3D(-1, 0, 0)))
		var picture *image.RGBA
		play := func() error {
			err := r.Render(&f)
			if err == nil {
				err = r.Resize(24, 24)
			}
			if err == nil {
				err = r.Render(&f)
			}
			if err == nil {
				picture, err = r.Capture(&f)
			}
			if err == nil {
				err = r.Settle()
			}
			return err
		}
		err := tr.attempt(play)
		if !tr.survives(r, err) {
			scope.Release()
			check(tr, r.Close())
			return
		}
		if err != nil {
			check(tr, play())
		}
		if picture.Rect.Dx() != 24 || picture.RGBAAt(6, 12) != rendertest.Encode(green) || picture.RGBAAt(18, 12) != rendertest.Encode(black) {
			tr.Errorf("the picture is %v, with %v and %v", picture.Rect, picture.RGBAAt(6, 12), picture.RGBAAt(18, 12))
		}
	})
}

func TestANewRendererDrawsAfterALostDevice(t *testing.T) {
	s, f := simulated(t, simulate.Slow), rendertest.Flat()
	for _, lose := range []bool{true, false} {
		r := rendertest.Open(t, small())
		scope := r.NewScope("level")
		rendertest.Place(scope, card(scope, 2, must(tex.New(scope, plain(4, green), tex.Config{}))), 0, 0, 0)
		layer := must(stream.NewLayer(scope, oneEach(card(scope, 0.01, tex.Texture{}))))
		rendertest.Capture(t, r, &f).Want(3, 3, green)
		if lose {
			check(t, errors.Join(r.Render(&f), r.Render(&f)))
			s.Inject(simulate.Fault{Call: 1, Result: vk.ErrorDeviceLost})
			if err := r.Render(&f); !errors.Is(err, render3d.ErrDeviceLost) {
				t.Fatalf("Render gave %v", err)
			}
			if err := errors.Join(layer.Update(mgl32.Vec3{}), layer.Wait(t.Context())); !errors.Is(err, render3d.ErrDeviceLost) {
				t.Errorf("the layer gave %v", err)
			}
		}
		scope.Release()
		check(t, r.Close())
	}
}
