package gltf

import (
	"testing"

	"github.com/plateau/plateau/internal/anim"
	gb "github.com/plateau/plateau/internal/gltfbuild"
)

func TestClipsKeepTheirOrderAndFollowTheirNodes(t *testing.T) {
	f, p := quadFile()
	p.Targets = []gb.Attributes{{"POSITION": 0}, {"POSITION": 1}}
	parent, elsewhere, once := f.AddNode(gb.Node{Children: []int{0}}), f.AddNode(gb.Node{}), []float32{0.5}
	f.Scenes = []gb.Scene{{Nodes: []int{parent}}}
	f.AddClip("elsewhere", gb.Track{Node: elsewhere, Path: "scale", Seconds: once, Values: []float32{1, 2, 3}})
	f.AddClip("here",
		gb.Track{Node: parent, Path: "translation", Interpolation: "STEP", Seconds: once, Values: []float32{1, 2, 3}},
		gb.Track{Path: "rotation", Seconds: once, Values: []float32{0, 3, 0, 4}},
		gb.Track{Path: "rotation", Interpolation: "CUBICSPLINE", Seconds: once, Values: []float32{5, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}},
		gb.Track{Path: "weights", Seconds: once, Values: []float32{0.25, 1}},
		gb.Track{Path: "pointer", Seconds: once, Values: []float32{1, 2, 3}},
	)
	doc := clean(t, f)
	warned(t, doc, "animations[1].channels[4]: left out")
	equal(t, doc.Clips, []anim.ClipData{{Name: "elsewhere"}, {Name: "here", Channels: []anim.Channel{
		{Node: 0, Path: anim.Translation, Interpolation: anim.Step, Seconds: once, Values: []float32{1, 2, 3}},
		{Node: 1, Path: anim.Rotation, Seconds: once, Values: []float32{0, 0.6, 0, 0.8}},
		{Node: 1, Path: anim.Rotation, Interpolation: anim.Cubic, Seconds: once, Values: []float32{5, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0}},
		{Node: 1, Path: anim.Weights, Seconds: once, Values: []float32{0.25, 1}},
	}}})
}

func TestChannelsOfOneSamplerShareTheirNumbers(t *testing.T) {
	f, _ := quadFile()
	f.AddClip("", gb.Track{Path: "scale", Seconds: []float32{0}, Values: []float32{1, 2, 3}})
	f.Animations[0].Channels = append(f.Animations[0].Channels, gb.Channel{Target: gb.Target{Path: "translation"}})
	c := clean(t, f).Clips[0].Channels
	equal(t, &c[0].Seconds[0] == &c[1].Seconds[0] && &c[0].Values[0] == &c[1].Values[0], true)
}
