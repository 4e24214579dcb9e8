package graph

import (
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/vk"
)

// A fakeDevice numbers its images, and counts those that are alive.
type fakeDevice struct {
	made, live int
	failAt     int
}

var errFull = errors.New("full")

func (d *fakeDevice) NewImage(shape gpu.ImageShape, _ meter.Holder, _ string) (gpu.Image, error) {
	if d.made++; d.made == d.failAt {
		return gpu.Image{}, errFull
	}
	d.live++
	return gpu.Image{ImageShape: shape, Handle: vk.Image(d.made)}, nil
}

func (*fakeDevice) PartView(*gpu.Image, int, int) (vk.ImageView, error) { return 1, nil }

func (d *fakeDevice) RetireImage(i *gpu.Image) {
	if i.Handle != 0 {
		d.live--
	}
	*i = gpu.Image{}
}

// prepared lists the tags of the nodes that were kept.
type prepared []int

func (p *prepared) Prepare(tag int) error { *p = append(*p, tag); return nil }

func (*prepared) Record(*gpu.Encoder, int) {}

var (
	whole = image.Rect(0, 0, 8, 8)
	color = gpu.ImageShape{Format: vk.FormatR8g8b8a8Unorm, Width: 8, Height: 8}.WithDefaults()
	depth = gpu.ImageShape{Format: vk.FormatD16Unorm, Width: 8, Height: 8}.WithDefaults()
)

func with(shape gpu.ImageShape, levels, layers, samples int) gpu.ImageShape {
	shape.Levels, shape.Layers, shape.Samples = levels, layers, samples
	return shape
}

// declareAtRandom declares nodes that draw, compute, resolve and read, each with its index as its tag.
func declareAtRandom(g *Graph, random *rand.Rand, pass Pass, output *gpu.Image) {
	images, buffers := []Resource{g.Import(output)}, []Resource{g.Buffer(false), g.Buffer(random.IntN(4) == 0)}
	shapes := []gpu.ImageShape{color, color, with(color, 3, 1, 1), with(color, 1, 2, 1), with(color, 1, 1, 4), depth}
	for range 2 + random.IntN(8) {
		images = append(images, g.Transient("image", shapes[random.IntN(len(shapes))]))
	}
	var targets []Target
	for range 1 + random.IntN(25) {
		random.Shuffle(len(images), func(i, j int) { images[i], images[j] = images[j], images[i] })
		first, second := g.Shape(images[0]), g.Shape(images[1])
		if random.IntN(4) == 0 && first.Format == second.Format && first.Samples == 1 {
			g.Resolve("resolve", images[0], images[1], whole)
			continue
		}
		n := g.Add("pass", pass, len(g.nodes))
		switch choice := random.IntN(5); {
		case choice == 0:
			targets = nil
			n.Use(buffers[random.IntN(2)], gpu.Storage)
		case choice == 1:
			targets = []Target{{Image: images[0]}}
			n.UseLevel(images[0], random.IntN(first.Levels), gpu.Storage)
		case choice == 2 && len(targets) > 0:
			targets[0].Load = Keep
			n.Draw(g.Shape(targets[0].Image).Bounds(targets[0].Level), targets...)
		default:
			targets = []Target{{Image: images[0], Level: random.IntN(first.Levels), Layer: random.IntN(first.Layers), Load: Load(random.IntN(3))}}
			if second.IsDepth() && !first.IsDepth() && targets[0].Level == 0 {
				targets = append(targets, Target{Image: images[1], Load: Load(random.IntN(2))})
			}
			n.Draw(first.Bounds(targets[0].Level), targets...)
			n.Use(buffers[random.IntN(2)], []gpu.Use{gpu.VertexInput, gpu.Indirect}[random.IntN(2)])
		}
		for _, r := range images[:random.IntN(len(images))] {
			if random.IntN(3) == 0 && !slices.ContainsFunc(targets, func(t Target) bool { return t.Image == r }) {
				n.Use(r, gpu.Sampled)
			}
		}
	}
}

func eachRandomGraph(t *testing.T, check func(g *Graph, kept prepared)) {
	var g Graph
	d, output := &fakeDevice{}, &gpu.Image{ImageShape: color, Handle: 1 << 20}
	for seed := range uint64(3000) {
		var kept prepared
		g.Reset()
		declareAtRandom(&g, rand.New(rand.NewPCG(seed, 14)), &kept, output)
		g.Compile()
		if err := errors.Join(g.Allocate(d), g.Prepare()); err != nil {
			t.Fatal(err)
		}
		if check(&g, kept); t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// eachPart visits the levels and layers that an access touches.
func (g *Graph) eachPart(a *access, visit func(part)) {
	shape := g.Shape(a.Image)
	for level := range max(shape.Levels, 1) {
		for layer := range max(shape.Layers, 1) {
			if a.levels&(1<<level) != 0 && (a.role == bound || layer == a.Layer) {
				visit(part{a.Image, level, layer})
			}
		}
	}
}

type part struct {
	resource     Resource
	level, layer int
}

func TestEveryUseIsOrderedAfterTheWritesBeforeIt(t *testing.T) {
	eachRandomGraph(t, func(g *Graph, _ prepared) {
		type state struct {
			readyFor  gpu.Use
			touchedIn int // the step that used it since its last barrier, from 1
			written   bool
		}
		states := map[part]state{}
		for i, s := range g.steps {
			for _, b := range g.barriers[s.barriers.first:s.barriers.end] {
				g.eachPart(&access{Target: Target{Image: b.resource}, levels: b.levels}, func(p part) {
					if g.at(b.resource).isBuffer() && b.from != states[p].readyFor || b.discard && states[p].readyFor != gpu.Unused {
						t.Errorf("step %d: barrier %+v follows %+v", i, b, states[p])
					}
					states[p] = state{readyFor: b.to}
				})
			}
			for a := range g.liveAccesses(s.nodes) {
				g.eachPart(a, func(p part) {
					last := states[p]
					firstUseOfBuffer := g.at(a.Image).isBuffer() && last.readyFor == gpu.Unused
					sameRenderPass := a.role == attached && last.touchedIn == i+1
					if last.readyFor != a.use && !firstUseOfBuffer || last.touchedIn != 0 && (last.written || a.use.Writes()) && !sameRenderPass {
						t.Errorf("step %d: %+v is used for %d after %+v", i, p, a.use, last)
					}
					states[p] = state{a.use, i + 1, a.use.Writes()}
				})
			}
		}
	})
}

// outcome is what imported resources hold in the end, as hashes of all that went into each part.
// With plan, it plays only the compiled steps, on the pooled images, and obeys their loads and stores.
func (g *Graph) outcome(plan bool) map[part]uint64 {
	contents := map[part]uint64{}
	place := func(p part) part {
		if r := g.at(p.resource); plan && !r.imported && !r.isBuffer() {
			p.resource = -Resource(r.image.Handle)
		}
		return p
	}
	forget := func(a *access) { g.eachPart(a, func(p part) { delete(contents, place(p)) }) }
	play := func(index int) {
		n, hash := &g.nodes[index], uint64(index+1)
		for k := range g.accessesOf(n) {
			if a := &g.accessesOf(n)[k]; a.Load == Keep {
				g.eachPart(a, func(p part) { hash = hash*1_000_003 + contents[place(p)] })
			}
		}
		for k := range g.accessesOf(n) {
			if a := &g.accessesOf(n)[k]; n.writes(a) {
				g.eachPart(a, func(p part) { contents[place(p)] = hash })
			}
		}
	}
	for i := 0; !plan && i < len(g.nodes); i++ {
		play(i)
	}
	for i := 0; plan && i < len(g.steps); i++ {
		s := &g.steps[i]
		for _, b := range g.barriers[s.barriers.first:s.barriers.end] {
			if b.discard {
				forget(&access{Target: Target{Image: b.resource}, levels: b.levels})
			}
		}
		attachments := func(chosen func(attachment) bool) {
			for _, t := range s.targets[:s.count] {
				if chosen(t) {
					forget(&access{Target: t.Target, levels: 1 << t.Level, role: attached})
				}
			}
		}
		attachments(func(t attachment) bool { return t.Load != Keep })
		for k := s.nodes.first; k < s.nodes.end; k++ {
			if g.nodes[k].live {
				play(k)
			}
		}
		attachments(func(t attachment) bool { return !t.store })
	}
	for p := range contents {
		if p.resource < 0 || !g.at(p.resource).imported {
			delete(contents, p)
		}
	}
	return contents
}

func TestDroppingJoiningAndSharingChangeNoResult(t *testing.T) {
	eachRandomGraph(t, func(g *Graph, _ prepared) {
		want, got := g.outcome(false), g.outcome(true)
		for p := range want {
			if got[p] != want[p] {
				t.Errorf("%+v differs", p)
			}
		}
	})
}

func TestImagesThatShareMemoryNeverOverlapInLife(t *testing.T) {
	shared := 0
	eachRandomGraph(t, func(g *Graph, _ prepared) {
		tenant, ended := map[*gpu.Image]Resource{}, map[Resource]bool{}
		for i, s := range g.steps {
			inStep := map[*gpu.Image]Resource{}
			for a := range g.liveAccesses(s.nodes) {
				if image := g.Image(a.Image); image != nil {
					if other := inStep[image]; ended[a.Image] || other != 0 && other != a.Image || image.ImageShape != g.Shape(a.Image) {
						t.Errorf("step %d uses resource %d, whose image another has had", i, a.Image)
					}
					if last := tenant[image]; last != 0 && last != a.Image {
						ended[last] = true
						shared++
					}
					tenant[image], inStep[image] = a.Image, a.Image
				}
			}
		}
	})
	if shared < 100 {
		t.Errorf("images were shared only %d times", shared)
	}
}

func TestAPassThatNobodyReadsIsDropped(t *testing.T) {
	dropped := 0
	eachRandomGraph(t, func(g *Graph, kept prepared) {
		for i := range g.nodes {
			n, read := &g.nodes[i], false
			for _, a := range g.accessesOf(n) {
				for later := range g.liveAccesses(span{i + 1, len(g.nodes)}) {
					read = read || n.writes(&a) && later.Image == a.Image && later.levels&a.levels != 0 && later.Load == Keep
				}
				read = read || n.writes(&a) && g.at(a.Image).imported
			}
			if !read && (n.live || slices.Contains(kept, i)) {
				t.Errorf("node %d was kept", i)
			} else if !read {
				dropped++
			}
		}
	})
	if dropped < 1000 {
		t.Errorf("only %d nodes were dropped", dropped)
	}
}

func declareScene(g *Graph, pass Pass, output *gpu.Image, samples int) {
	g.Reset()
	many, nearest := g.Transient("colour", with(color, 1, 1, samples)), g.Transient("depth", with(depth, 1, 1, samples))
	g.Add("opaque", pass, 0).Draw(whole, Target{Image: many, Load: Clear}, Target{Image: nearest, Load: Clear})
	g.Resolve("unread", g.Transient("copy", color), many, whole)
	g.Add("blended", pass, 1).Draw(whole, Target{Image: many}, Target{Image: nearest})
	g.Resolve("resolve", g.Import(output), many, whole)
	g.Compile()
}

func TestPassesOnTheSameTargetsAreOneRenderPassThatStoresNothing(t *testing.T) {
	var g Graph
	d, output := &fakeDevice{}, &gpu.Image{ImageShape: color}
	frame := func() {
		declareScene(&g, (*prepared)(nil), output, 4)
		if err := g.Allocate(d); err != nil {
			t.Fatal(err)
		}
	}
	frame()
	if s := g.steps[0]; len(g.steps) != 1 || s.targets[0].store || s.targets[1].store || g.Image(s.targets[0].resolve) != output || d.live != 2 {
		t.Errorf("%d images, and steps %+v", d.live, g.steps)
	}
	alloctest.None(t, 1, 100, frame)
}

func TestThePoolChangesOnlyWhenItMustGrow(t *testing.T) {
	var g Graph
	d, output := &fakeDevice{failAt: 2}, &gpu.Image{ImageShape: color}
	frames := func(count, samples, wantLive int) {
		t.Helper()
		for range count {
			declareScene(&g, (*prepared)(nil), output, samples)
			if err := g.Allocate(d); (err != nil) != (d.made == d.failAt) {
				t.Fatal(err)
			}
		}
		if d.live != wantLive {
			t.Errorf("with %d samples there are %d images, want %d", samples, d.live, wantLive)
		}
	}
	frames(1, 4, 1)
	frames(1, 4, 2)
	frames(1000, 2, 4)
	frames(1, 8, 4)
	if g.Trim(d); d.live != 0 {
		t.Errorf("%d images outlive Trim", d.live)
	}
	g.Reserve(g.Transient("unused", color))
	if g.Compile(); g.Allocate(d) != nil || d.live != 1 {
		t.Errorf("a reserved image made %d", d.live)
	}
}
