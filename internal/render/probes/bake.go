package probes

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/probefile"
	"github.com/plateau/plateau/internal/projection"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
	"github.com/plateau/plateau/internal/vk"
)

const (
	name = "bake"

	// These are the sides of a face, in pixels. A volume's last pass is seen, and its first measures the distances.
	firstSide, bounceSide, lastSide, reflectionSide = 16, 8, 32, 64
	// A batch has at most this many probes, which bounds a frame's descriptor sets.
	mostProbes = 128
	// Lamps take their share of the atlas as if the bake's view were this many pixels wide.
	viewSide = 1024
	// The near plane, as a share of the record's scale.
	nearShare = 0.02
)

var (
	//go:embed sky.frag.spv
	skyCode []byte
	//go:embed volume.comp.spv
	volumeCode []byte
	//go:embed reflection.comp.spv
	reflectionCode []byte

	skyProgram = &pipeline.Program{
		Name: "probe sky", Vertex: pass.ScreenVertex, Fragment: skyCode, Sets: shader.MeshSets,
		State: func(_ pipeline.Key, state *gpu.PipelineState) { state.DepthTest = true },
	}
	filterSet = shader.Set{Bindings: []shader.Binding{
		{Kind: "sampler2D", Stages: shader.Compute}, {Kind: "sampler2D", Stages: shader.Compute}, {Kind: shader.StorageBuffer, Stages: shader.Compute},
	}}
	volumeProgram     = &pipeline.Program{Name: "probe volume", Compute: volumeCode, Sets: []*shader.Set{&filterSet}}
	reflectionProgram = &pipeline.Program{Name: "reflection probe", Compute: reflectionCode, Sets: []*shader.Set{&filterSet}}
)

// volumeConstants is the Batch block of volume.comp.
type volumeConstants struct {
	from            [3]uint32
	first           uint32
	size            [3]uint32
	next            uint32
	counts          [3]uint32
	side            uint32
	near, diagonal  float32
	shown, measures uint32
}

// A Baker draws a batch of probes into an atlas in one render pass, and filters them into their record.
//
// All their faces are lit as one orthographic view of the record's surroundings, so shadows are drawn
// and lights are binned once for the batch. A face differs from that view only by its projection.
type Baker struct {
	context     *frame.Context
	record      *scene.Probe // It is set only until the frame is recorded.
	count, side int          // of the batch's probes, and of their faces
	area        image.Rectangle
	faces       []face
	inputs      frame.ViewInputs
	sky, filter gpu.Pipeline
	set         gpu.Set

	constants shader.View
	volume    volumeConstants
	push      [3]uint32
}

type face struct {
	constants gpu.Span
	calls     drawlist.Range
	sets      frame.ViewSets
}

// The node with this tag draws. The filter's nodes are tagged with their levels.
const drawTag = -1

// AddView adds the view that lights this frame's batch to the frame, and reports whether there is one.
// Its light is in nits, whatever the frame's exposure.
func AddView(c *frame.Context) bool {
	f, record := c.Frame, c.Scene.Probes.NextBake()
	if record == nil || !CanBake(f) {
		return false
	}
	size, area := record.Box.Max.Sub(record.Box.Min), image.Rect(0, 0, viewSide, viewSide)
	half := max(size[0], size[1], size[2]) + 4*scaleOf(record)
	f.Views = append(f.Views, frame.View{
		Projection: projection.Projection{
			Eye: record.Box.Centre(), Right: mgl32.Vec3{1, 0, 0}, Up: mgl32.Vec3{0, 1, 0}, Forward: mgl32.Vec3{0, 0, -1},
			HalfWidth: half, HalfHeight: half, Near: -half, Far: half, Orthographic: true,
		},
		Area: area, Drawn: area, Shaded: area, Size: area.Max, Samples: 1, HDR: true, Mask: record.Bake.Mask,
		Look: frame.Look{Gain: 1 / f.Exposure, Scale: 1}, Key: pipeline.KeyFor(c.Scene.Probes.Light.Format, 1),
	})
	v := &f.Views[len(f.Views)-1]
	v.Key.Features = shader.ProbeCapture | shader.ProbeVolumes | shader.If(len(f.Lights) > 0, shader.Lights) |
		shader.If(f.Environments[0].Record != 0, shader.ImageLight) | shader.If(f.Shadows.Distance > 0, shader.Shadows)
	c.FillConstants(v)
	v.Constants.GlowToNits = v.Look.Gain
	return true
}

// CanBake reports whether a frame's light is known. An exposure of nearly nothing has erased it.
func CanBake(f *frame.Frame) bool { return f.Exposure >= 0x1p-64 }

// faceProjection has the axes of faceAxes in faces.glsl.
func faceProjection(face int, near float32) mgl32.Mat4 {
	p := projection.Projection{HalfWidth: 1, HalfHeight: 1, Near: near}
	p.Forward[face/2], p.Up[(face/2+1)%3] = float32(1-2*(face%2)), 1
	p.Right = p.Forward.Cross(p.Up)
	return p.ToClip()
}

// Plan implements frame.Pass, for the view that AddView added.
func (b *Baker) Plan(c *frame.Context, v *frame.View) (err error) {
	all := &c.Scene.Probes
	b.context, b.record, b.side = c, all.NextBake(), bounceSide
	bake, program, target, levels := &b.record.Bake, volumeProgram, v.Inputs.Volumes.Use, 1
	if b.record.Kind == probefile.Reflection {
		b.side, program, target, levels = reflectionSide, reflectionProgram, v.Inputs.Reflections.Use, probefile.ReflectionLevels
	} else if bake.Pass == bake.Passes-1 {
		b.side = lastSide
	} else if bake.Pass == 0 {
		b.side = firstSide
	}
	// A frame that has no other view has no budget.
	if b.count = min(bake.Count()-bake.Next, mostProbes, all.Light.Width*all.Light.Height/(6*b.side*b.side)); len(c.Frame.Views) > 1 {
		b.count = min(b.count, bake.ProbesAFrame)
	}
	b.area = image.Rect(0, 0, all.Light.Width, b.tile(6*b.count-1).Max.Y)

	key := v.Key
	key.Features &= shader.ImageLight
	if b.sky, err = c.Pipelines.Get(skyProgram, key); err != nil {
		return err
	}
	if b.filter, err = c.Pipelines.Get(program, pipeline.Key{}); err != nil {
		return err
	}
	if v.Inputs.Lights, err = c.SendLightData(); err != nil {
		return err
	}
	// A batch that lacks a mesh or a pipeline would be wrong for good, so it waits for a later frame.
	if err := b.planFaces(v); err != nil || c.Preparing != nil || c.Pipelines.Pending() > 0 || c.Resources.Uploading() {
		return err
	}

	light, depth := c.Graph.Import(&all.Light), c.Graph.Import(&all.Depth)
	n := c.Graph.Add(name, b, drawTag)
	n.Draw(b.area, graph.Target{Image: light, Load: graph.Overwrite}, graph.Target{Image: depth, Load: graph.Clear})
	n.Use(c.RowsUse, gpu.VertexInput)
	b.inputs = v.Inputs
	b.inputs.Declare(n)
	for level := range levels {
		n := c.Graph.Add(name, b, level)
		n.Use(light, gpu.Sampled)
		n.Use(depth, gpu.Sampled)
		n.Use(target, gpu.Storage)
	}
	return nil
}

func (b *Baker) tile(face int) image.Rectangle {
	across := b.context.Scene.Probes.Light.Width / b.side
	return image.Rect(0, 0, b.side, b.side).Add(image.Pt(face%across, face/across).Mul(b.side))
}

// place is where a probe of the bake's range lies, from the least corner of the record's box.
func place(p *scene.Probe, index int) mgl32.Vec3 {
	if p.Kind == probefile.Reflection {
		return p.Centre
	}
	at := p.Step()
	for i := range at {
		count := p.Bake.To[i] - p.Bake.From[i]
		at[i] *= float32(p.Bake.From[i]+index%count) + 0.5
		index /= count
	}
	return at
}

func (b *Baker) planFaces(v *frame.View) (err error) {
	c, k, query := b.context, &b.constants, b.context.Query(v)
	*k, b.faces = v.Constants, b.faces[:0]
	for i := range 6 * b.count {
		at := b.record.Box.Min.Sub(v.Eye).Add(place(b.record, b.record.Bake.Next+i/6))
		k.CameraStep, k.ToClip = at, faceProjection(i%6, nearShare*scaleOf(b.record)).Mul4(mgl32.Translate3D(-at[0], -at[1], -at[2]))
		query.ToClip = k.ToClip
		var planned face
		if planned.calls, err = c.Collect(&query); err != nil || c.Preparing != nil {
			return err
		}
		if planned.constants, err = c.Data.Put(vk.BytesOf(k)); err != nil {
			return err
		}
		b.faces = append(b.faces, planned)
	}
	return nil
}

// Prepare implements graph.Pass.
func (b *Baker) Prepare(tag int) (err error) {
	c, all := b.context, &b.context.Scene.Probes
	if tag == 0 {
		nearest := c.Resources.Fallbacks.Nearest
		descriptors := [...]gpu.Descriptor{all.Light.Describe(nearest), all.Depth.Describe(nearest), {Buffer: all.Table(b.record.Kind).Buffer.Whole()}}
		b.set, err = c.NewSet(&filterSet, descriptors[:])
	}
	for i := 0; tag == drawTag && i < len(b.faces) && err == nil; i++ {
		b.inputs.Constants = b.faces[i].constants
		b.faces[i].sets, err = c.ViewSets(&b.inputs)
	}
	return err
}

// Record implements graph.Pass. A frame that fails or is skipped therefore leaves its batch to the next.
func (b *Baker) Record(e *gpu.Encoder, tag int) {
	if tag == drawTag {
		b.draw(e)
		return
	}
	e.BindPipeline(b.filter)
	e.BindSet(0, b.set)
	if b.record.Kind == probefile.Volume {
		b.filterVolume(e)
	} else {
		b.push = [...]uint32{uint32(b.record.Offset / texelBytes), uint32(tag), uint32(b.side)}
		e.Push(vk.BytesOf(&b.push))
		groups := probefile.ReflectionSide >> tag / 8
		if e.Dispatch(groups, groups, 1); tag < probefile.ReflectionLevels-1 {
			return
		}
	}
	b.record.Advance(b.count)
	b.record = nil
}

func (b *Baker) draw(e *gpu.Encoder) {
	for i := range b.faces {
		e.Viewport(b.tile(i))
		b.context.DrawMeshes(e, b.faces[i].calls, b.faces[i].sets)
	}
	e.Viewport(b.area)
	e.BindPipeline(b.sky)
	e.BindSet(0, b.faces[0].sets.Latest)
	b.push[0] = uint32(b.side)
	e.Push(vk.BytesOf(&b.push))
	e.Draw(3, 1, 0)
}

func (b *Baker) filterVolume(e *gpu.Encoder) {
	p, bake, k := b.record, &b.record.Bake, &b.volume
	*k = volumeConstants{
		first: uint32(p.Offset / vectorBytes), next: uint32(bake.Next), counts: p.Counts, side: uint32(b.side),
		near: nearShare * scaleOf(p), diagonal: p.Step().Len(),
	}
	for i := range k.from {
		k.from[i], k.size[i] = uint32(bake.From[i]), uint32(bake.To[i]-bake.From[i])
	}
	// Views see a first bake grow. They see a later one only in its last pass, so that a room never dims in between.
	last := bake.Pass == bake.Passes-1
	if last || !p.Baked {
		k.shown = 1
	}
	if last || bake.Pass == 0 {
		k.measures = 1
	}
	e.Push(vk.BytesOf(k))
	e.Dispatch(b.count, 1, 1)
}
