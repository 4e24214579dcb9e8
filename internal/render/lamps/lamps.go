// Package lamps draws the shadows of lamps into an atlas, and keeps each face until it would differ.
package lamps

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/drawlist"
	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/lampshadow"
	"github.com/plateau/plateau/internal/pipeline"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/shader"
)

const name = "lamp shadows"

// A shadow with levels of detail in it is drawn again when the camera has moved by this share of its distance from the lamp and the lamp's extent.
const cameraStep = 1.0 / 32

var casterKey = pipeline.Key{Features: shader.ShadowPass, Samples: 1, ForLamp: true}

// A Pass allots the tiles of the atlas once a frame, and draws each outdated face before the first view that its lamp lights.
type Pass struct {
	context  *frame.Context
	atlas    lampshadow.Atlas
	shares   []*lampshadow.Share
	allotted uint64 // the frame
	faces    frame.List[face]
	casters  casters

	places  []uint32 // For each light of the view, it is where its shadow is in lightData, or 0.
	shadows []packedShadow
}

type face struct {
	slot, index int
	drawn       scene.Face
	inputs      frame.ViewInputs
	calls       drawlist.Range
	sets        frame.ViewSets
}

// Plan implements frame.Pass.
func (p *Pass) Plan(c *frame.Context, v *frame.View) error {
	lamps := &c.Scene.Lamps
	if lamps.Live() == 0 {
		return nil
	}
	if v.Key.Features |= shader.LampShadows; c.Preparing != nil {
		_, err := c.Collect(&drawlist.Query{Key: casterKey})
		return err
	}
	if p.context = c; p.allotted != c.Number {
		p.allotted = c.Number
		p.allot()
	}
	v.Inputs.LampShadows = c.Graph.Import(&lamps.Atlas)
	for slot := range lamps.Items {
		lamp := &lamps.Items[slot]
		for i := 0; shadowed(lamp) && i < lamp.Share.Held; i++ {
			if !p.outdated(v, lamp, &lamp.Faces[i]) {
				continue
			}
			if err := p.planFace(v, slot, i); err != nil {
				return err
			}
		}
	}
	p.describe(v)
	return nil
}

// shadowed reports whether a lamp lights the view that is being planned, and has tiles.
func shadowed(lamp *scene.Lamp) bool {
	return lamp.Number != 0 && lamp.Share.Needed && lamp.Share.Held > 0
}

func (p *Pass) outdated(v *frame.View, lamp *scene.Lamp, f *scene.Face) bool {
	c := p.context
	if f.Planned == c.Number || f.Valid < lamp.Reach || f.Follows == 0 {
		return f.Planned != c.Number && f.Valid < lamp.Reach
	}
	changed, later := scene.FollowsTargets, f.Seconds != c.Frame.Seconds
	if later {
		changed |= scene.FollowsTime
	}
	if f.Wind != c.Frame.Wind || later && f.Wind != (mgl32.Vec3{}) {
		changed |= scene.FollowsTime | scene.FollowsWind
	}
	if lamp.Viewer != 0 && v == &c.Frame.Views[lamp.Viewer.Slot()] && v.Eye.Sub(f.Eye).Len() > cameraStep*(v.Eye.Sub(lamp.Shape.Position).Len()+min(lamp.Extent, 8)) {
		changed |= scene.FollowsCamera
	}
	if f.Generation != c.Pipelines.Generation() {
		changed |= scene.FollowsPipelines
	}
	return f.Follows&changed != 0
}

func (p *Pass) planFace(v *frame.View, slot, index int) (err error) {
	c := p.context
	lamp := &c.Scene.Lamps.Items[slot]
	tile, far := lamp.Share.Tile(index), lamp.Shape.Range
	if far == 0 {
		far = headroom * lamp.Extent
	}
	constants, query := v.Constants, c.Query(v)
	constants.ToClip, constants.FadePattern = lamp.Shape.ToClip(index, tile.Dx(), v.Eye), mgl32.Vec4{}
	p.casters = casters{scene: c.Scene, lamp: lamp, face: index, far: far}
	query.ToClip, query.Key, query.Mask, query.Culler = constants.ToClip, casterKey, lamp.Light.Mask, &p.casters

	planned := face{slot: slot, index: index}
	planned.calls, err = c.CollectFor(&query, &constants, &planned.inputs)
	if p.casters.lamp = nil; err != nil {
		return err
	}
	if c.Pipelines.Pending() > 0 {
		p.casters.follows |= scene.FollowsPipelines
	}
	lamp.Faces[index] = scene.Face{Planned: c.Number}
	planned.drawn = scene.Face{
		Valid: far, Follows: p.casters.follows, Planned: c.Number,
		Eye: v.Eye, Wind: c.Frame.Wind, Seconds: c.Frame.Seconds, Generation: c.Pipelines.Generation(),
	}
	n := c.Graph.Add(name, p, p.faces.Add(c, planned))
	n.Draw(tile, graph.Target{Image: v.Inputs.LampShadows, Load: graph.Clear})
	n.Use(c.RowsUse, gpu.VertexInput)
	return nil
}

// Prepare implements graph.Pass.
func (p *Pass) Prepare(tag int) (err error) {
	if planned := &p.faces.Items[tag]; planned.calls.End > planned.calls.First {
		planned.sets, err = p.context.ViewSets(&planned.inputs)
	}
	return err
}

// Record implements graph.Pass. A face counts as drawn only now, so a frame that fails leaves it outdated.
func (p *Pass) Record(e *gpu.Encoder, tag int) {
	c, planned := p.context, &p.faces.Items[tag]
	before := c.Counts.Draws
	c.DrawMeshes(e, planned.calls, planned.sets)
	c.Counts.LampFaces++
	c.Counts.LampDraws += c.Counts.Draws - before
	c.Scene.Lamps.Items[planned.slot].Faces[planned.index] = planned.drawn
}
