// Package pipeline builds pipelines from programs, and keeps them with their layouts.
package pipeline

import (
	"encoding/binary"
	"slices"
	"strings"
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
}

// KeyFor is the key of a pipeline that draws into one colour target.
func KeyFor(color vk.Format, samples int) Key {
	return Key{Colors: [gpu.MaxColorTargets]vk.Format{color}, Samples: uint8(samples)}
}

// built is what a device has of a program.
type built struct {
	pipelines map[Key]gpu.Pipeline
	pending   map[Key]*job
	making    sync.Mutex         // It guards modules while there are jobs.
	modules   [4]vk.ShaderModule // vertex, fragment, compute, and the fragment stage of the motion pass
	cache     *gpu.ShaderCache   // Only a game's shader has one.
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
	Background             // A mesh's is left to the builders, and another stands in or the draw is left out.
	Preparing              // Each is left to the builders, and the answer is null.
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
	b := l.buildProgram(p)
	b.cache, p.OwnVertex, p.OwnFragment = gpu.NewShaderCache(words[0], words[1]), len(words[0]) > 0, len(words[1]) > 0
	for i, code := range words {
		if len(code) > 0 && err == nil {
			b.modules[i], err = l.device.Compiler().NewShader(code)
		}
	}
	return l.device.Check(err)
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
	return j.pipeline, l.keep(j)
}

// getSoon is Get for a mesh, which in the Background mode does not wait.
func (l *Library) getSoon(p *Program, key Key) (gpu.Pipeline, error) {
	if pipeline, ok := l.buildProgram(p).pipelines[key]; ok {
		return pipeline, nil
	}
	if retargeted := l.retargets(key); retargeted || l.mode != Background {
		return l.Get(p, key)
	}
	j, isNew, err := l.jobFor(p, key)
	if err != nil {
		return gpu.Pipeline{}, err
	}
	l.builders.hurry(j, isNew)
	return l.standIn(p, key), nil
}

// retargets reports whether this frame is the first to draw into a key's kind of target, after frames that
// drew into another. No pipeline can stand in then, and the frame waits so that the world does not vanish.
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

func (l *Library) buildProgram(p *Program) *built {
	if l.programs[p] == nil {
		l.programs[p] = &built{pipelines: map[Key]gpu.Pipeline{}, pending: map[Key]*job{}}
	}
	return l.programs[p]
}

// jobFor returns the pending job for a pipeline, or makes it.
func (l *Library) jobFor(p *Program, key Key) (j *job, isNew bool, err error) {
	b := l.buildProgram(p)
	if j = b.pending[key]; j != nil {
		return j, false, nil
	}
	j = &job{program: p, built: b, key: key}
	if j.state.Layout, err = l.layout(p.Sets); err != nil {
		return nil, false, err
	}
	if j.state.Cache, err = l.device.OpenCache(b.cache); err != nil {
		return nil, false, err
	}
	if p.State != nil {
		j.state.Depth = l.device.Caps.DepthFormat
	}
	b.pending[key] = j
	return j, true, nil
}

// shaders returns the modules of a program's pipeline, and makes those that it lacks.
func (b *built) shaders(p *Program, key Key, compiler gpu.Compiler) (_ [3]vk.ShaderModule, err error) {
	codes, fragment := [...][]byte{p.Vertex, p.Fragment, p.Compute, nil}, 1
	if p.OwnVertex && key.Features&shader.MotionPass != 0 {
		codes[3], fragment = motion.Fragment, 3
	}
	b.making.Lock()
	defer b.making.Unlock()
	for i, code := range codes {
		if b.modules[i] != 0 || code == nil || err != nil {
			continue
		}
		words := make([]uint32, len(code)/4)
		if _, err = binary.Decode(code, binary.LittleEndian, words); err == nil {
			b.modules[i], err = compiler.NewShader(words)
		}
	}
	return [...]vk.ShaderModule{b.modules[0], b.modules[fragment], b.modules[2]}, err
}

// run builds the job's pipeline, on any goroutine.
func (j *job) run(compiler gpu.Compiler) {
	p, key, state := j.program, j.key, &j.state
	var modules [3]vk.ShaderModule
	if modules, j.err = j.built.shaders(p, key, compiler); j.err != nil {
		return
	}
	state.Vertex, state.Fragment, state.Compute = modules[0], modules[1], modules[2]
	state.Constants = []uint32{uint32(key.Features), uint32(key.Features >> 32)}
	state.Colors = slices.DeleteFunc(slices.Clone(key.Colors[:]), func(f vk.Format) bool { return f == vk.FormatUndefined })
	state.Topology, state.Samples, state.Blend = vk.PrimitiveTopologyTriangleList, int(key.Samples), key.Blend
	if p.Version == shader.V1 {
		state.Constants = state.Constants[:1] // The next may be the game's own.
	}
	if p.State != nil {
		p.State(key, state)
	}
	j.pipeline, j.err = compiler.NewPipeline(state)
}

// keep ends a job that has run, and returns its error.
func (l *Library) keep(j *job) error {
	if delete(j.built.pending, j.key); j.err != nil {
		return l.device.Check(j.err)
	}
	l.device.Name(vk.ObjectTypePipeline, uint64(j.pipeline.Handle), j.program.Name)
	if j.built.pipelines[j.key] = j.pipeline; j.built.cache == nil {
		l.device.CountCached()
	}
	return nil
}

func (l *Library) layout(sets []*shader.Set) (_ vk.PipelineLayout, err error) {
	var key [mostSets]*shader.Set
	if copy(key[:], sets); l.layouts[key] != 0 {
		return l.layouts[key], nil
	}
	layouts := make([]*gpu.SetLayout, len(sets))
	for i, set := range sets {
		if layouts[i], err = l.setLayout(set); err != nil {
			return 0, err
		}
	}
	layout, err := l.device.NewPipelineLayout(layouts...)
	if err == nil {
		l.layouts[key] = layout
	}
	return layout, err
}

// NewSet makes a descriptor set of a shape. The caller retires it.
func (l *Library) NewSet(set *shader.Set, descriptors []gpu.Descriptor) (gpu.Set, error) {
	layout, err := l.setLayout(set)
	if err != nil {
		return gpu.Set{}, err
	}
	return layout.NewSet(descriptors)
}

func (l *Library) setLayout(set *shader.Set) (*gpu.SetLayout, error) {
	if layout := l.setLayouts[set]; layout != nil {
		return layout, nil
	}
	bindings := make([]gpu.Binding, len(set.Bindings))
	for i, b := range set.Bindings {
		switch bindings[i].Count = b.Count; {
		case b.Kind == shader.UniformBlock:
			bindings[i].Type = vk.DescriptorTypeUniformBuffer
		case b.Kind == shader.StorageBuffer:
			bindings[i].Type = vk.DescriptorTypeStorageBuffer
		case strings.HasPrefix(b.Kind, "image"):
			bindings[i].Type = vk.DescriptorTypeStorageImage
		default:
			bindings[i].Type = vk.DescriptorTypeCombinedImageSampler
		}
		for bit, stage := range [...]vk.ShaderStageFlags{vk.ShaderStageVertex, vk.ShaderStageFragment, vk.ShaderStageCompute} {
			if b.Stages&(1<<bit) != 0 {
				bindings[i].Stages |= stage
			}
		}
	}
	layout, err := l.device.NewSetLayout(bindings...)
	if err == nil {
		l.setLayouts[set] = layout
	}
	return layout, err
}
