// Package pipeline builds pipelines from programs, and keeps them with their layouts.
package pipeline

import (
	"sync"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meshpack"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// A Program describes a vertex and a fragment shader, or a compute shader. It belongs to no device,
// and costs nothing until it is used. Programs are told apart by their addresses.
type Program struct {
	Name                      string
	Vertex, Fragment, Compute []byte // SPIR-V
	Sets                      []*shader.Set
	// State fills in what a key leaves open, such as the vertex input. Without it the program draws triangles with no depth.
	State func(key Key, state *gpu.PipelineState)

	// These are set for a game's shader.
	Version     shader.Version
	OwnVertex   bool
	OwnFragment bool
	WritesDepth bool
	Reads       uint32 // of a pass: a bit for each binding of shader.PassSet that it uses
}

// A Key is the numbers that tell one of a program's pipelines from another.
type Key struct {
	Features shader.Features
	Colors   [gpu.MaxColorTargets]vk.Format
	Samples  uint8
	Topology asset.Topology
	Vertex   meshpack.Format
	Indexed  bool // It reads its material from a page of the table of materials.
	Blend    gpu.Blend
	OnTop    bool // It is drawn without the depth test.
	ForLamp  bool // It casts the shadow of a lamp, and not of the sun.
}

// KeyFor is the key of a pipeline that draws into one colour target.
func KeyFor(color vk.Format, samples int) Key {
	return Key{Colors: [gpu.MaxColorTargets]vk.Format{color}, Samples: uint8(samples)}
}

// built is what a device has of a program.
type built struct {
	pipelines   map[Key]gpu.Pipeline
	pending     map[Key]*job
	modulesLock sync.Mutex         // It is held by a job that reads or makes modules.
	modules     [4]vk.ShaderModule // vertex, fragment, compute, and the fragment stage of the motion pass
	cache       *gpu.ShaderCache   // Only a game's shader has one.
}

const mostSets = 4

// A Library is one device's pipelines and layouts. Those of the renderer's own programs last until Close.
type Library struct {
	device     *gpu.Device
	programs   map[*Program]*built
	setLayouts map[*shader.Set]*gpu.SetLayout
	layouts    map[[mostSets]*shader.Set]vk.PipelineLayout
	generation uint64
	mode       Mode
	builders   builders
	targets    map[Key]uint64 // for each kind of target that meshes were drawn into, the frame that first did
	frame      uint64
}

// A Mode says what is done about a pipeline that is not built yet.
type Mode uint8

// The modes.
const (
	Blocking   Mode = iota // The call builds it.
	Background             // The builders make a mesh's pipeline. Until then, it is drawn with a fallback or left out.
	Preparing              // The builders make every pipeline, and the call returns a null one.
)

// Begin sets the mode for one frame, or one preparation, and End goes back to blocking.
func (l *Library) Begin(mode Mode) { l.mode, l.frame = mode, l.frame+1 }

// End follows Begin, and starts to build what was asked for.
func (l *Library) End() {
	if l.mode == Preparing {
		l.generation++ // Its null answers must not be kept.
	}
	l.mode = Blocking
	l.Start()
}

// Generation changes whenever [Library.Mesh] may answer differently, as when a pipeline arrives from the
// background. It changes only between frames. Whoever keeps an answer must then ask again.
func (l *Library) Generation() uint64 { return l.generation }

// NewLibrary returns an empty library.
func NewLibrary(d *gpu.Device) *Library {
	l := &Library{
		device: d, targets: map[Key]uint64{}, programs: map[*Program]*built{},
		setLayouts: map[*shader.Set]*gpu.SetLayout{}, layouts: map[[mostSets]*shader.Set]vk.PipelineLayout{},
	}
	l.builders.changed.L = &l.builders
	return l
}

// Close frees every pipeline. The device must be idle.
func (l *Library) Close() {
	l.builders.withdraw(func(*job) bool { return true })
	_ = l.Wait() // No job is left to fail.
	for p := range l.programs {
		l.Free(p)
	}
	for _, layout := range l.layouts {
		l.device.VK.DestroyPipelineLayout(layout)
	}
	*l = Library{}
}

// Free releases a program's modules and pipelines. Nil is ignored.
func (l *Library) Free(p *Program) {
	b := l.programs[p]
	if b == nil {
		return
	}
	l.builders.withdraw(func(j *job) bool { return j.built == b })
	for _, j := range b.pending {
		l.device.RetirePipeline(j.pipeline)
	}
	for _, pipeline := range b.pipelines {
		l.device.RetirePipeline(pipeline)
	}
	l.device.RetireCache(b.cache)
	for _, module := range b.modules {
		l.device.VK.DestroyShaderModule(module)
	}
	delete(l.programs, p)
}

// Own marks a program as a game's own shader. The given SPIR-V, where it is not
// empty, replaces the program's vertex and fragment code. Even on failure, the
// caller must Free it.
func (l *Library) Own(p *Program, words [2][]uint32) (err error) {
	b := l.builtOf(p)
	b.cache, p.OwnVertex, p.OwnFragment = gpu.NewShaderCache(words[0], words[1]), len(words[0]) > 0, len(words[1]) > 0
	for i, code := range words {
		if len(code) > 0 && err == nil {
			b.modules[i], err = l.device.Compiler().NewShader(code)
		}
	}
	return l.device.Check(err)
}

// BuildLike builds for a game's shader the pipelines that another has, so that it can take that one's place without a
// frame that lacks them. It builds none if the two are of different kinds, whose keys differ.
func (l *Library) BuildLike(p, other *Program) error {
	if p.Version != other.Version || p.OwnVertex != other.OwnVertex || p.OwnFragment != other.OwnFragment {
		return nil
	}
	for key := range l.builtOf(other).pipelines {
		if _, err := l.Get(p, key); err != nil {
			return err
		}
	}
	return nil
}

// SavedCache returns what the driver has compiled for the renderer's programs and the game's live ones.
func (l *Library) SavedCache() ([]byte, error) {
	if err := l.Wait(); err != nil {
		return nil, err
	}
	var caches []*gpu.ShaderCache
	for _, b := range l.programs {
		if b.cache != nil {
			caches = append(caches, b.cache)
		}
	}
	return l.device.PipelineCache(caches...)
}

// Get returns a program's pipeline for a key, and builds it the first time.
func (l *Library) Get(p *Program, key Key) (gpu.Pipeline, error) {
	if b := l.programs[p]; b != nil {
		if pipeline, ok := b.pipelines[key]; ok {
			return pipeline, nil
		}
	}
	j, isNew, err := l.jobFor(p, key)
	switch {
	case err != nil:
		return gpu.Pipeline{}, err
	case l.mode == Preparing:
		if isNew {
			l.builders.add(j)
		}
		return gpu.Pipeline{}, nil
	}
	l.builders.withdraw(func(other *job) bool { return other == j })
	if j.pipeline.Handle == 0 && j.err == nil {
		j.run(l.device.Compiler())
	}
	return j.pipeline, l.finish(j)
}

// getOrFallback is Get for a mesh, which in the Background mode does not wait.
func (l *Library) getOrFallback(p *Program, key Key) (gpu.Pipeline, error) {
	if pipeline, ok := l.builtOf(p).pipelines[key]; ok {
		return pipeline, nil
	}
	if retargeted := l.retargets(key); retargeted || l.mode != Background {
		return l.Get(p, key)
	}
	j, isNew, err := l.jobFor(p, key)
	if err != nil {
		return gpu.Pipeline{}, err
	}
	l.builders.prioritize(j, isNew)
	return l.fallback(p, key), nil
}

// retargets reports whether this frame is the first to draw into a key's kind of target, after frames that
// drew into another. No pipeline can be a fallback then, so the frame waits instead of leaving every mesh out.
func (l *Library) retargets(key Key) bool {
	if key.Colors[0] == vk.FormatUndefined {
		return false // A shadow or a depth pass can be late.
	}
	target := Key{Features: key.Features & shader.ToneMap, Colors: key.Colors, Samples: key.Samples}
	if _, known := l.targets[target]; !known {
		l.targets[target] = l.frame
	}
	for _, first := range l.targets {
		if first < l.frame {
			return l.targets[target] == l.frame
		}
	}
	return false
}

// builtOf returns what the device has of a program, which is empty at first.
func (l *Library) builtOf(p *Program) *built {
	if l.programs[p] == nil {
		l.programs[p] = &built{pipelines: map[Key]gpu.Pipeline{}, pending: map[Key]*job{}}
	}
	return l.programs[p]
}
