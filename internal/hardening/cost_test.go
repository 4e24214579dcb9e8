//go:build linux || darwin

package hardening

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/unix"

	"github.com/plateau/plateau/actor"
	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/stream"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A crowd is a renderer in which calls are timed among n of something.
type crowd struct {
	b        *testing.B
	r        *render3d.Renderer
	scope    vkmem.Scope
	mesh     model.Mesh
	material model.Material
	box      model.Model
	n        int
	prefix   string                   // of the names that it reports
	least    map[string]time.Duration // for one call, over all runs
}

// fewCalls is how often a call is made that should not care how much exists.
const fewCalls = 200

// threadTime is the processor time of the calling thread, which other programs disturb far less than
// they do the clock.
func threadTime() time.Duration {
	var t unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t); err != nil {
		panic(err)
	}
	return time.Duration(t.Nano())
}

// time runs a call with each number below count.
func (c *crowd) time(name string, count int, call func(i int)) {
	runtime.GC()
	start := threadTime()
	for i := range count {
		call(i)
	}
	c.note(name, (threadTime()-start)/time.Duration(count))
}

// timeAll runs one call whose work is all n things.
func (c *crowd) timeAll(name string, call func()) {
	runtime.GC()
	start := threadTime()
	call()
	c.note(name, (threadTime()-start)/time.Duration(c.n))
}

func (c *crowd) note(name string, each time.Duration) {
	name = c.prefix + name
	if least, ok := c.least[name]; !ok || each < least {
		c.least[name] = max(each, 1)
	}
}

func (c *crowd) render() { check(c.b, c.r.Render(&render3d.Frame{})) }

// unseen makes an actor behind the camera, so that the driver has nothing to draw.
func (c *crowd) unseen(scope vkmem.Scope, m model.Model, i int) actor.Actor {
	return rt.Place(scope, m, float32(i%256), float32(i/256), 1000)
}

// life times making n things, and releasing them oldest first, newest first and with their scope.
// While they first exist, it calls use.
func life[T interface{ Release() }](c *crowd, create func(scope vkmem.Scope, i int) T, use func(made []T)) {
	made := make([]T, c.n)
	for _, order := range []string{"Release-oldest", "Release-newest", "Scope.Release"} {
		scope := c.scope.NewScope(order)
		c.time("New", c.n, func(i int) { made[i] = create(scope, i) })
		switch order {
		case "Release-oldest":
			use(made)
			c.time(order, c.n, func(i int) { made[i].Release() })
		case "Release-newest":
			c.time(order, c.n, func(i int) { made[c.n-1-i].Release() })
		default:
			c.timeAll(order, scope.Release)
		}
		check(c.b, c.r.Settle())
	}
}

// beside times the calls that have nothing to do with the n things.
func (c *crowd) beside() {
	check(c.b, c.r.Settle())
	c.render()
	scope, snapshot := c.r.NewScope("small"), new(vkmem.Snapshot)
	defer scope.Release()
	trail := must(model.NewMesh(scope, "trail", model.Box(1, 1, 1)))
	m := must(model.New(scope, "trail", model.Part{Mesh: trail, Material: must(model.NewMaterial(scope, model.MaterialConfig{}))}))
	c.unseen(scope, m, 0)
	c.time("other:Rewrite+Bounds", fewCalls, func(i int) {
		check(c.b, trail.Rewrite(model.Box(float32(2+i), 1, 1)))
		m.Bounds()
	})
	c.time("other:Render", fewCalls/10, func(int) { c.render() })
	c.time("other:SetHidden", fewCalls, func(i int) { scope.SetHidden(i%2 == 0) })
	c.time("other:ReadSnapshot", fewCalls/10, func(int) { scope.ReadSnapshot(snapshot) })
	c.scope.SetBudget(vkmem.Budget{DeviceBytes: 1})
	defer c.scope.SetBudget(vkmem.Budget{})
	c.time("other:refusal", fewCalls/10, func(int) {
		if _, err := actor.New(c.scope, c.box, mgl32.Ident4()); !errors.Is(err, vkmem.ErrBudget) {
			c.b.Fatal(err)
		}
	})
}

// attached times a tree in which each new actor hangs from the one that parent chooses.
func attached(c *crowd, parent func(made []actor.Actor, i int) actor.Actor) {
	made, step := make([]actor.Actor, c.n), mgl32.Translate3D(0, 0, 2)
	life(c, func(scope vkmem.Scope, i int) actor.Actor {
		if made[i] = c.unseen(scope, c.box, i); i > 0 {
			check(c.b, made[i].Attach(parent(made, i), 0))
			made[i].SetTransform(step)
		}
		return made[i]
	}, func([]actor.Actor) {
		for _, order := range []string{"-down", "-up"} {
			at := func(i int) int { return i }
			if order == "-up" {
				at = func(i int) int { return c.n - 1 - i }
			}
			c.render()
			c.time("SetTransform"+order, c.n, func(i int) { made[at(i)].SetTransform(step) })
			c.timeAll("Render", c.render)
			c.time("SetTransform+Transform"+order, c.n, func(i int) { made[at(i)].SetTransform(step); made[at(i)].Transform() })
			c.time("Bounds"+order, c.n, func(i int) { made[at(i)].Bounds() })
			c.time("Pose"+order, c.n, func(i int) { made[at(i)].Pose() })
			c.time("JointTransform"+order, c.n, func(i int) { made[at(i)].JointTransform(0) })
			c.time("Detach"+order, c.n, func(i int) { made[at(i)].Detach() })
			c.time("Attach"+order, c.n, func(i int) {
				if i = at(i); i > 0 {
					check(c.b, made[i].Attach(parent(made, i), 0))
				}
			})
		}
		c.time("root:SetTransform+Transform", fewCalls, func(int) { made[0].SetTransform(step); made[1].Transform() })
	})
}

var crowds = []struct {
	name string
	run  func(*crowd)
}{
	{"actors", func(c *crowd) {
		life(c, func(scope vkmem.Scope, i int) actor.Actor { return c.unseen(scope, c.box, i) }, func(made []actor.Actor) {
			c.beside()
			transforms := make([]mgl32.Mat4, c.n)
			c.time("Transform", c.n, func(i int) { transforms[i] = made[i].Transform() })
			c.time("SetTransform", c.n, func(i int) { made[i].SetTransform(transforms[i]) })
			c.timeAll("SetTransforms", func() { actor.SetTransforms(made, transforms) })
			c.time("SetTint+SetMask+SetHidden", c.n, func(i int) { made[i].SetTint(red.Vec4(1)); made[i].SetMask(3); made[i].SetHidden(false) })
			c.time("SetParams", c.n, func(i int) { made[i].SetParams(red.Vec4(1)) })
			c.time("Pose", c.n, func(i int) { made[i].Pose(actor.Track{}) })
			c.time("Bounds+AppendLights", c.n, func(i int) { made[i].Bounds(); made[i].AppendLights(nil) })
			c.timeAll("Render", c.render)
			c.timeAll("ShiftOrigin", func() { c.r.ShiftOrigin(red) })
			c.timeAll("Scope.SetHidden", func() { c.scope.SetHidden(true); c.scope.SetHidden(false) })
			c.timeAll("Trim", func() { check(c.b, c.r.Trim()) })
		})
	}},
	{"children", func(c *crowd) { attached(c, func(made []actor.Actor, _ int) actor.Actor { return made[0] }) }},
	{"links", func(c *crowd) { attached(c, func(made []actor.Actor, i int) actor.Actor { return made[i-1] }) }},
	{"materials", func(c *crowd) {
		life(c, func(scope vkmem.Scope, _ int) model.Material {
			return must(model.NewMaterial(scope, model.MaterialConfig{}))
		}, func(made []model.Material) {
			painted := *c
			painted.prefix = "painted:"
			life(&painted, func(scope vkmem.Scope, i int) actor.Actor {
				a := c.unseen(scope, c.box, i)
				check(c.b, a.SetMaterial(made[i]))
				return a
			}, func(actors []actor.Actor) {
				c.beside()
				c.time("Update+Bounds", fewCalls, func(i int) {
					check(c.b, made[i].Update(model.MaterialConfig{Padding: 1}))
					actors[i].Bounds()
				})
				c.time("SetMaterial", c.n, func(i int) { check(c.b, actors[i].SetMaterial(made[c.n-1-i])) })
			})
		})
	}},
	{"models", func(c *crowd) {
		life(c, func(scope vkmem.Scope, _ int) model.Model {
			return must(model.New(scope, "box", model.Part{Mesh: c.mesh, Material: c.material}))
		}, func(made []model.Model) {
			scope := c.scope.NewScope("actors")
			c.time("actor.New", c.n, func(i int) { c.unseen(scope, made[i], i) })
			c.beside()
			c.timeAll("Rewrite+Render", func() { check(c.b, c.mesh.Rewrite(model.Box(2, 2, 2))); c.render() })
			c.timeAll("Prepare", func() { check(c.b, c.r.Prepare(&render3d.Frame{}, made...)) })
			c.time("NewLevels", c.n, func(i int) { must(model.NewLevels(scope, "levels", model.Level{Model: made[i]})) })
			scope.Release()
		})
	}},
	{"meshes", func(c *crowd) {
		quad := model.Quad(1, 1)
		life(c, func(scope vkmem.Scope, _ int) model.Mesh { return must(model.NewMesh(scope, "quad", quad)) }, func(made []model.Mesh) {
			c.beside()
			c.time("Rewrite", c.n, func(i int) { check(c.b, made[i].Rewrite(quad)) })
			parts := make([]model.Part, c.n)
			for i, mesh := range made {
				parts[i] = model.Part{Mesh: mesh, Material: c.material}
			}
			c.timeAll("model.New+Release", func() { must(model.New(c.scope, "all", parts...)).Release() })
		})
	}},
	{"textures", func(c *crowd) {
		decoded := tex.PaintPanorama(1, func(mgl32.Vec3) mgl32.Vec3 { return black })
		life(c, func(scope vkmem.Scope, _ int) tex.Texture {
			return must(tex.Upload(scope, decoded, tex.Config{NoMips: true}))
		}, func([]tex.Texture) { c.beside() })
	}},
	{"retained", func(c *crowd) {
		life(c, func(scope vkmem.Scope, _ int) model.Model { return must(c.box.Retain(scope)) }, func([]model.Model) { c.beside() })
	}},
	{"scopes", func(c *crowd) {
		life(c, func(scope vkmem.Scope, i int) vkmem.Scope {
			made := scope.NewScope("room")
			c.unseen(made, c.box, i)
			return made
		}, func(made []vkmem.Scope) {
			c.beside()
			c.time("SetHidden+DeviceBytes+PendingBytes", c.n, func(i int) { made[i].SetHidden(true); made[i].DeviceBytes(); made[i].PendingBytes() })
		})
	}},
	{"layers", func(c *crowd) {
		config := stream.Config{
			Models: []model.Model{c.box}, Radius: 1, MaxChunks: 4, MaxInstances: 4, Workers: 1,
			Fill: func(context.Context, stream.Cell, *stream.Batch) error { return nil },
		}
		life(c, func(scope vkmem.Scope, _ int) stream.Layer { return must(stream.NewLayer(scope, config)) }, func(made []stream.Layer) {
			c.time("Update+Wait", c.n, func(i int) { check(c.b, errors.Join(made[i].Update(black), made[i].Wait(c.b.Context()))) })
			c.time("Invalidate+Stats", c.n, func(i int) { made[i].Invalidate(stream.Area{}); made[i].Stats() })
			c.timeAll("Render", c.render)
			c.time("Clear", c.n, func(i int) { made[i].Clear() })
		})
	}},
}

// BenchmarkCost reports, for each call, its cost among 50,000 things divided by its cost among 5,000.
// A call that costs what it changes gives about 1, and one that walks them all gives 10 or more. A
// call whose work is all of them is divided by their number. Each cost is the least of its runs.
func BenchmarkCost(b *testing.B) {
	for _, kind := range crowds {
		b.Run(kind.name, func(b *testing.B) {
			rt.OneRasterizer(b)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			few, many := map[string]time.Duration{}, map[string]time.Duration{}
			for b.Loop() {
				runCrowd(b, 5000, few, kind.run)
				runCrowd(b, 50_000, many, kind.run)
			}
			for name, cost := range many {
				b.ReportMetric(float64(cost)/float64(few[name]), name)
			}
		})
	}
}

func runCrowd(b *testing.B, n int, least map[string]time.Duration, run func(*crowd)) {
	r := must(render3d.New(render3d.Config{Width: 16, Height: 16, Samples: 1}))
	c := &crowd{b: b, r: r, scope: r.NewScope("crowd"), n: n, least: least}
	c.mesh, c.material = must(model.NewMesh(c.scope, "box", model.Box(1, 1, 1))), must(model.NewMaterial(c.scope, model.MaterialConfig{}))
	c.box = must(model.New(c.scope, "box", model.Part{Mesh: c.mesh, Material: c.material}))
	run(c)
	c.scope.Release()
	check(b, r.Close())
}
