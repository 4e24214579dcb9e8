package frame

import (
	"cmp"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

// ViewInputs are what the set of shader.ViewSet points at. Where one is absent, it points at a fallback.
type ViewInputs struct {
	Constants, Lights    gpu.Span
	Shadows, LampShadows graph.Resource
	Volumes, Reflections Buffer

	// What blends reads the first two, and what is opaque reads the other two in their places.
	OpaqueColor, OpaqueDepth     graph.Resource
	AmbientOcclusion, DecalAtlas graph.Resource
	OpaqueSampler                vk.Sampler // It is null unless OpaqueColor has mips.

	PreviousView, PreviousTable, PreviousPlaces gpu.Span // Only the motion pass has these.
	InstanceData                                gpu.Span // Any other has this in the place of PreviousPlaces.
}

// A Buffer is a range of a buffer that a pass may write, and the resource that stands for it in the graph.
type Buffer struct {
	Span gpu.Span
	Use  graph.Resource
}

// Declare declares that a node reads the inputs.
func (in *ViewInputs) Declare(n graph.Node) {
	for _, r := range [...]graph.Resource{in.Shadows, in.LampShadows, in.OpaqueColor, in.OpaqueDepth, in.AmbientOcclusion, in.DecalAtlas} {
		n.Use(r, gpu.Sampled)
	}
	n.Use(in.Volumes.Use, gpu.Sampled)
	n.Use(in.Reflections.Use, gpu.Sampled)
}

// AddLightData appends to what the view that is being planned gives its shaders as lightData, and
// returns the index of the first vector. The lights come first, and the forward pass sends it all.
func (c *Context) AddLightData(data []byte) (first uint32) {
	const vectorBytes = 16
	first = uint32(len(c.lightData) / vectorBytes)
	c.lightData = append(append(c.lightData, data...), make([]byte, -len(data)&(vectorBytes-1))...)
	return first
}

// ResetLightData starts a view's light data.
func (c *Context) ResetLightData() { c.lightData = c.lightData[:0] }

// SendLightData copies the view's light data to the device.
func (c *Context) SendLightData() (gpu.Span, error) { return c.Data.Put(c.lightData) }

// ViewSets are a view's set for each version of the shader interface that a material has.
type ViewSets struct{ Latest, v1 gpu.Set }

// ViewSets makes the sets of the inputs, once the graph's images exist.
func (c *Context) ViewSets(in *ViewInputs) (sets ViewSets, err error) {
	r := c.Resources
	image := func(own graph.Resource, fallback *gpu.Image, sampler vk.Sampler) gpu.Descriptor {
		if own != 0 {
			fallback = c.Graph.Image(own)
		}
		return fallback.Describe(sampler)
	}
	buffer := func(own gpu.Span) gpu.Descriptor { return gpu.Descriptor{Buffer: cmp.Or(own, in.Constants)} }
	d := [shader.ViewBindings]gpu.Descriptor{
		shader.BindView:           {Buffer: in.Constants},
		shader.BindTable:          r.Poses.Buffer.Describe(0, r.Poses.Bytes()),
		shader.BindLightData:      buffer(in.Lights),
		shader.BindShadowMap:      image(in.Shadows, &r.Fallbacks.NoShadows, r.Fallbacks.Comparing),
		shader.BindOpaqueColor:    image(cmp.Or(in.OpaqueColor, in.AmbientOcclusion), &r.Fallbacks.White, cmp.Or(in.OpaqueSampler, r.Fallbacks.Nearest)),
		shader.BindOpaqueDepth:    image(in.OpaqueDepth, &r.Fallbacks.White, r.Fallbacks.Nearest),
		shader.BindPreviousView:   buffer(in.PreviousView),
		shader.BindPreviousTable:  buffer(in.PreviousTable),
		shader.BindPreviousPlaces: buffer(cmp.Or(in.PreviousPlaces, in.InstanceData)),
		shader.BindLampShadows:    image(in.LampShadows, &r.Fallbacks.NoShadows, r.Fallbacks.Comparing),
		shader.BindVolumeData:     buffer(in.Volumes.Span),
		shader.BindReflectionData: buffer(in.Reflections.Span),
	}
	if in.DecalAtlas != 0 {
		d[shader.BindOpaqueDepth] = c.Graph.Image(in.DecalAtlas).Describe(r.Fallbacks.Linear)
	}
	for i, e := range c.Frame.Environments {
		cube := &r.Fallbacks.BlackCube
		if e.Record != 0 {
			cube = &r.Environments.Items[e.Record.Slot()].Image
		}
		d[shader.BindEnvironment0+i] = cube.Describe(r.Fallbacks.Linear)
	}
	if sets.Latest, err = c.NewSet(shader.MeshSets[0], d[:]); err == nil && r.V1Materials > 0 {
		sets.v1, err = c.NewSet(shader.V1Sets[0], d[:len(shader.V1Sets[0].Bindings)])
	}
	return sets, err
}
