package anim

import (
	"runtime"
	"slices"
	"testing"
	"weak"
)

// matches counts the channels that find a node to drive in r.
func (c *Clip) matches(r *Rig) int {
	count := 0
	for _, l := range c.timelines {
		for i := range l.batches {
			for channel := range l.batches[i].nodes {
				if l.batches[i].target(channel, c.rigID != r.id, r) != noNode {
					count++
				}
			}
		}
	}
	return count
}

// keyframeBytes counts once the keyframes that channels share.
func (c *Clip) keyframeBytes() (total int) {
	lists := map[identity]bool{}
	for _, l := range c.timelines {
		lists[identify(l.seconds)] = true
		for _, batch := range l.batches {
			for _, values := range batch.values {
				lists[identify(values)] = true
			}
		}
	}
	for list := range lists {
		total += 4 * list.length
	}
	return total
}

func TestClipPlaysOnAnotherRigByName(t *testing.T) {
	own := NewRig([]Node{nodeAt("a", -1, 0, 0), nodeAt("", -1, 0), nodeAt("twin", -1, 0), nodeAt("twin", -1, 0), nodeAt("b", -1, 0, 0), nodeAt("lost", -1, 0)})
	other := NewRig([]Node{nodeAt("twin", -1, 0), nodeAt("", -1, -1), nodeAt("b", -1, 0, 0.5), nodeAt("a", -1, 0, 0.25, 0.75), nodeAt("twin", -1, 0)})
	clip := clipOf(own, hold(0, 1), hold(1, 2), hold(2, 3), hold(3, 4), hold(4, 5), hold(5, 6),
		Channel{Node: 0, Path: Weights, Interpolation: Step, Seconds: []float32{0}, Values: []float32{7}}, Channel{Node: 4, Path: Weights, Interpolation: Step, Seconds: []float32{0}, Values: []float32{8}})
	track := Track{Clip: clip, Weight: 1}
	checkClose(t, "own", posedX(own, track), 1, 2, 3, 4, 5, 6)
	checkClose(t, "other", posedX(other, track), 3, -1, 5, 1, 4)
	_, weights := pose(other, []Track{track})
	checkClose(t, "weights", weights, 8, 0.25, 0.75)
	if got := []int{clip.matches(own), clip.matches(other), clip.matches(NewRig(nil))}; !slices.Equal(got, []int{8, 5, 0}) {
		t.Errorf("the numbers of channels that find a node are %v", got)
	}
}

func TestMalformedChannelsAreLeftOut(t *testing.T) {
	rig := NewRig([]Node{nodeAt("a", -1, 0)})
	one, three := []float32{9}, []float32{9, 9, 9}
	clip := clipOf(rig, hold(-1, 9), hold(1, 9), Channel{},
		Channel{Node: 0, Path: Translation, Interpolation: Cubic, Seconds: one, Values: three}, Channel{Node: 0, Path: Rotation, Interpolation: Linear, Seconds: one, Values: three}, Channel{Node: 0, Path: Weights, Interpolation: Linear, Seconds: one, Values: nil},
		Channel{Node: 0, Path: 7, Interpolation: Linear, Seconds: one, Values: three}, Channel{Node: 0, Path: Scale, Interpolation: 7, Seconds: one, Values: three}, hold(0, 1), hold(0, 9))
	checkClose(t, "x", posedX(rig, Track{Clip: clip, Weight: 1}), 1)
	if clip.matches(rig) != 1 || clip.Duration() != 0 {
		t.Errorf("%d channels, %v seconds", clip.matches(rig), clip.Duration())
	}
}

func TestChannelsShareTimesAndConstantsShrink(t *testing.T) {
	const keys = 1000
	rig := NewRig([]Node{nodeAt("a", -1, 0), nodeAt("b", -1, 0)})
	seconds, values := make([]float32, keys), make([]float32, 3*keys)
	for i := range keys {
		seconds[i], values[3*i] = float32(i), float32(i)
	}
	clip := NewClip(rig, ClipData{"walk", []Channel{
		{Node: 0, Path: Translation, Interpolation: Linear, Seconds: seconds, Values: values},
		{Node: 1, Path: Translation, Interpolation: Step, Seconds: slices.Clone(seconds), Values: values},
		{Node: 0, Path: Scale, Interpolation: Linear, Seconds: append(slices.Clone(seconds), 5000), Values: slices.Repeat([]float32{2, 2, 2}, keys+1)},
	}})
	if len(clip.timelines) != 2 || clip.keyframeBytes() < 16*keys || clip.keyframeBytes() > 17*keys || clip.Duration() != 5000 || clip.Name() != "walk" {
		t.Errorf("%s: %d timelines, %d bytes, %v seconds", clip.Name(), len(clip.timelines), clip.keyframeBytes(), clip.Duration())
	}
}

func TestNothingKeepsARigOrClipAlive(t *testing.T) {
	rig := NewRig([]Node{nodeAt("a", -1, 0)})
	kept, dropped, mask := clipOf(rig, hold(0, 1)), clipOf(rig, hold(0, 2)), rig.Mask(0)
	var poser Poser
	world, _ := pose(rig, nil)
	poser.Pose(rig, []Track{{Clip: dropped, Weight: 1}, {Clip: kept, Weight: 1, Mask: mask}}, nil, world, nil)
	weakRig, weakClip := weak.Make(rig), weak.Make(dropped)
	runtime.GC()
	if weakRig.Value() != nil || weakClip.Value() != nil {
		t.Errorf("rig alive: %v; clip alive: %v", weakRig.Value() != nil, weakClip.Value() != nil)
	}
	runtime.KeepAlive(&poser)
	runtime.KeepAlive(kept)
	runtime.KeepAlive(mask)
}
