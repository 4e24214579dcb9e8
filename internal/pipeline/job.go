package pipeline

import (
	"encoding/binary"
	"slices"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// A job is a pipeline that is to be built.
type job struct {
	program *Program
	built   *built
	key     Key
	state   gpu.PipelineState

	pipeline gpu.Pipeline
	err      error
}

// jobFor returns the pending job for a pipeline, or makes it.
func (l *Library) jobFor(p *Program, key Key) (j *job, isNew bool, err error) {
	b := l.builtOf(p)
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
	b.modulesLock.Lock()
	defer b.modulesLock.Unlock()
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

// finish ends a job that has run, and returns its error.
func (l *Library) finish(j *job) error {
	if delete(j.built.pending, j.key); j.err != nil {
		return l.device.Check(j.err)
	}
	l.device.Name(vk.ObjectTypePipeline, uint64(j.pipeline.Handle), j.program.Name)
	if j.built.pipelines[j.key] = j.pipeline; j.built.cache == nil {
		l.device.CountCached()
	}
	return nil
}
