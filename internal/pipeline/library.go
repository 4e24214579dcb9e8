// Package pipeline builds pipelines from programs, and keeps them with their layouts.
package pipeline

import (
	"encoding/binary"
	"slices"
	"strings"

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
	OwnFragment bool
	WritesDepth bool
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
	modules   [3]vk.ShaderModule // vertex, fragment and compute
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
}

// Generation changes whenever [Library.Mesh] may answer differently, as when a pipeline arrives from the
// background. It changes only between frames. Whoever keeps an answer must then ask again.
func (l *Library) Generation() uint64 { return l.generation }

// NewLibrary returns an empty library.
func NewLibrary(d *gpu.Device) *Library {
	return &Library{
		device: d, programs: map[*Program]*built{},
		setLayouts: map[*shader.Set]*gpu.SetLayout{}, layouts: map[[mostSets]*shader.Set]vk.PipelineLayout{},
	}
}

// Close frees every pipeline. The device must be idle.
func (l *Library) Close() {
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
	b.cache, p.OwnFragment = gpu.NewShaderCache(words[0], words[1]), len(words[1]) > 0
	for i, code := range words {
		if len(code) > 0 && err == nil {
			b.modules[i], err = l.device.NewShader(code)
		}
	}
	return err
}

// SavedCache returns what the driver has compiled for the renderer's programs and the game's live ones.
func (l *Library) SavedCache() ([]byte, error) {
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
	return l.build(p, key)
}

func (l *Library) buildProgram(p *Program) *built {
	if l.programs[p] == nil {
		l.programs[p] = &built{pipelines: map[Key]gpu.Pipeline{}}
	}
	return l.programs[p]
}

func (l *Library) build(p *Program, key Key) (_ gpu.Pipeline, err error) {
	b := l.buildProgram(p)
	for i, code := range [...][]byte{p.Vertex, p.Fragment, p.Compute} {
		if b.modules[i] != 0 || code == nil {
			continue
		}
		words := make([]uint32, len(code)/4)
		if _, err = binary.Decode(code, binary.LittleEndian, words); err == nil {
			b.modules[i], err = l.device.NewShader(words)
		}
		if err != nil {
			return gpu.Pipeline{}, err
		}
	}
	state := gpu.PipelineState{
		Name: p.Name, Cache: b.cache, Vertex: b.modules[0], Fragment: b.modules[1], Compute: b.modules[2],
		Constants: []uint32{uint32(key.Features), uint32(key.Features >> 32)},
		Colors:    slices.DeleteFunc(slices.Clone(key.Colors[:]), func(f vk.Format) bool { return f == vk.FormatUndefined }),
		Topology:  vk.PrimitiveTopologyTriangleList, Samples: int(key.Samples), Blend: key.Blend,
	}
	if p.Version == shader.V1 {
		state.Constants = state.Constants[:1] // The next may be the game's own.
	}
	if p.State != nil {
		state.Depth = l.device.Caps.DepthFormat
		p.State(key, &state)
	}
	if state.Layout, err = l.layout(p.Sets); err != nil {
		return gpu.Pipeline{}, err
	}
	pipeline, err := l.device.NewPipeline(&state)
	if err != nil {
		return gpu.Pipeline{}, err
	}
	if b.pipelines[key] = pipeline; b.cache == nil {
		l.device.CountCached()
	}
	return pipeline, nil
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
