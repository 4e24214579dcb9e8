package stage

import (
	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/spv"
	"github.com/plateau/plateau/internal/variant"
	"github.com/plateau/plateau/internal/vk"
)

// A Program is a vertex and a fragment shader, with the pipelines that have been built from them.
type Program struct {
	Name      string
	pipelines map[Variant]vk.Pipeline

	modules [2]vk.ShaderModule
	sources [2]string        // of the renderer's own shaders, which are loaded on first use
	cache   *gpu.ShaderCache // only of a game's shader, which it is freed with

	customFragment bool // the fragment shader is the game's
}

// A Variant is the numbers that tell one of a program's pipelines from another.
type Variant struct {
	Features variant.Features
	Color    vk.Format
	Samples  uint8
	Topology asset.Topology
	Blend    bool
	OnTop    bool // drawn without the depth test
}

// Builtin returns a program of the renderer's own shaders. It costs nothing until it is used.
func Builtin(vertex, fragment string) *Program {
	return &Program{Name: fragment, pipelines: map[Variant]vk.Pipeline{}, sources: [2]string{vertex, fragment}}
}

// NewShader makes a record of a game's shaders. Where code is missing, the standard shader is used.
func (s *Stage) NewShader(scope ledger.Handle, name string, vertex, fragment []uint32) (ledger.Handle, error) {
	h, slot, err := s.Shaders.Create(scope, name)
	if err != nil {
		return ledger.Handle{}, err
	}
	p := Builtin("standard.vert", "standard.frag")
	p.Name, p.cache, s.Shaders.Items[slot] = name, gpu.NewShaderCache(vertex, fragment), p
	p.customFragment = len(fragment) > 0
	for i, code := range [][]uint32{vertex, fragment} {
		if len(code) > 0 && err == nil {
			p.modules[i], err = s.Device.NewShader(code)
		}
	}
	return kept(h, err)
}

// Pipeline returns the pipeline for a variant, and builds it the first time. Then describe gives the
// state that the variant and the program leave open.
func (s *Stage) Pipeline(p *Program, v Variant, describe func() gpu.PipelineState) (vk.Pipeline, error) {
	if pipeline, ok := p.pipelines[v]; ok {
		return pipeline, nil
	}
	return s.build(p, v, describe())
}

func (s *Stage) build(p *Program, v Variant, state gpu.PipelineState) (vk.Pipeline, error) {
	for i, module := range p.modules {
		if module == 0 {
			code, err := spv.Code(p.sources[i])
			if err != nil {
				return 0, err
			}
			if p.modules[i], err = s.Device.NewShader(code); err != nil {
				return 0, err
			}
		}
	}
	state.Name, state.Cache, state.Vertex, state.Features = p.Name, p.cache, p.modules[0], uint32(v.Features)
	state.Color, state.Samples, state.Blend = v.Color, int(v.Samples), v.Blend
	if depthOnly := v.Features&(variant.ShadowPass|variant.Masked) == variant.ShadowPass; !depthOnly {
		state.Fragment = p.modules[1]
	}
	pipeline, err := s.Device.NewPipeline(&state)
	if err != nil {
		return 0, err
	}
	p.pipelines[v] = pipeline
	if p.cache == nil {
		s.Device.CountCached()
	}
	return pipeline, nil
}

// ScreenPipeline returns a pipeline of a program that reads one image and covers the viewport.
func (s *Stage) ScreenPipeline(p *Program, v Variant) (vk.Pipeline, error) {
	return s.Pipeline(p, v, func() gpu.PipelineState {
		return gpu.PipelineState{Layout: s.Shared.ImageLayout, Topology: vk.PrimitiveTopologyTriangleList}
	})
}

// PipelineCache returns what the driver has compiled for the renderer's shaders and the game's live ones.
func (s *Stage) PipelineCache() ([]byte, error) {
	var caches []*gpu.ShaderCache
	for _, p := range s.Shaders.Items {
		if p != nil {
			caches = append(caches, p.cache)
		}
	}
	return s.Device.PipelineCache(caches...)
}

// drawScreen records a render pass of one draw with a screen pipeline.
func (s *Stage) drawScreen(drawing gpu.Drawing, pipeline vk.Pipeline, source gpu.Set, constants []byte) {
	d := s.Device
	d.BeginDrawing(&drawing)
	d.BindPipeline(pipeline)
	d.BindSet(s.Shared.ImageLayout, 0, source)
	d.VK.CmdPushConstants(d.Commands(), s.Shared.ImageLayout, DrawStages, 0, constants)
	d.VK.CmdDraw(d.Commands(), 3, 1, 0, 0)
	d.EndDrawing()
}

// FreeProgram releases a program's modules and pipelines. Nil is ignored.
func (s *Stage) FreeProgram(p *Program) {
	if p == nil {
		return
	}
	for _, pipeline := range p.pipelines {
		s.Device.RetirePipeline(pipeline)
	}
	s.Device.RetireCache(p.cache)
	for _, module := range p.modules {
		s.Device.VK.DestroyShaderModule(module)
	}
}
