package gltf

import (
	"cmp"
	"slices"

	"github.com/plateau/plateau/internal/anim"
)

var (
	channelPaths = map[keyword]struct {
		path anim.Path
		kind string
	}{
		"translation": {anim.Translation, "VEC3"},
		"rotation":    {anim.Rotation, "VEC4"},
		"scale":       {anim.Scale, "VEC3"},
		"weights":     {anim.Weights, "SCALAR"},
	}
	interpolations = map[keyword]anim.Interpolation{"": anim.Linear, "LINEAR": anim.Linear, "STEP": anim.Step, "CUBICSPLINE": anim.Cubic}
)

// A trackRole is what an accessor's numbers are to a channel, which says how they are checked.
type trackRole uint8

const (
	plainTrack trackRole = iota
	timeTrack
	rotationTrack
	cubicRotationTrack
	booleanTrack
)

type trackKey struct {
	accessor *accessor
	role     trackRole
}

// A clipPlan is a clip's channels, with where the second phase finds their numbers.
type clipPlan struct {
	index    int
	samplers string // the place of that list
	channels []anim.Channel
	sources  [][2]trackKey // each channel's times and values
}

func (r *reader) planClips() error {
	for i := range r.json.Animations {
		j := &r.json.Animations[i]
		r.doc.Clips = append(r.doc.Clips, anim.ClipData{Name: j.Name})
		list := item("animations", i).dot("channels").String()
		plan := &clipPlan{index: i, samplers: item("animations", i).dot("samplers").String()}
		for c := range j.Channels {
			if err := cmp.Or(r.ctx.Err(), r.planChannel(item(list, c), plan, &j.Channels[c])); err != nil {
				return err
			}
		}
		r.later(func() error { return r.decodeClip(plan) })
	}
	return nil
}

// A target is what a channel drives. The zero target is nothing.
type target struct {
	anim.Channel
	kind        string // of the accessor of its values
	perKeyframe int    // elements of that accessor
	role        trackRole
}

// nodeTarget is one of channelPaths of a node whose index has been checked.
func (r *reader) nodeTarget(at place, node int, path keyword) target {
	t := target{Channel: anim.Channel{Node: r.nodes[node], Path: channelPaths[path].path}, kind: channelPaths[path].kind, perKeyframe: 1}
	switch {
	case t.Node < 0:
		return target{}
	case t.Path == anim.Rotation:
		t.role = rotationTrack
	case t.Path == anim.Weights:
		if t.perKeyframe = len(r.doc.Nodes[t.Node].Weights); t.perKeyframe == 0 {
			r.note(at, "left out a channel of weights, as nodes[%d] draws no morph targets", node)
			return target{}
		}
	}
	return t
}

// planChannel adds a channel to its clip, unless it drives something that the document does not have.
func (r *reader) planChannel(at place, clip *clipPlan, j *channelJSON) error {
	pointer := j.Target.Extensions.Pointer
	if _, known := channelPaths[j.Target.Path]; known && j.Target.Node.given {
		pointer = nil
	} else if pointer == nil {
		r.note(at, "left out a channel that drives no node's translation, rotation, scale or weights")
		return nil
	}
	samplers := r.json.Animations[clip.index].Samplers
	if err := at.dot("sampler").requires(j.Sampler.get(), "samplers", len(samplers)); err != nil {
		return err
	}
	if pointer == nil {
		if err := at.dot("target.node").refers(j.Target.Node.index, "nodes", len(r.nodes)); err != nil {
			return err
		}
		return r.planSampler(clip, j.Sampler.index, r.nodeTarget(at, j.Target.Node.index, j.Target.Path))
	}
	t, output := r.pointerTarget(at, pointer.Pointer), samplers[j.Sampler.index].Output.index
	if t.kind != "" && output >= 0 && output < len(r.json.Accessors) && string(r.json.Accessors[output].Type) != t.kind {
		r.repair(at, "left out a channel for %s, whose values are not %s", oneLine(pointer.Pointer), t.kind)
		return nil
	}
	return r.planSampler(clip, j.Sampler.index, t)
}

// planSampler adds a channel that drives a target with one of its clip's samplers.
func (r *reader) planSampler(clip *clipPlan, index int, t target) error {
	if t.kind == "" {
		return nil
	}
	channel, perKeyframe, role, known := t.Channel, t.perKeyframe, t.role, false
	at, sampler := item(clip.samplers, index), r.json.Animations[clip.index].Samplers[index]
	if channel.Interpolation, known = interpolations[sampler.Interpolation]; !known {
		return at.dot("interpolation").invalid("%.40q is unknown", sampler.Interpolation)
	}
	if !sampler.Input.given || !sampler.Output.given {
		return at.invalid("needs both an input and an output")
	}
	input, err := r.accessor(at.dot("input"), sampler.Input.index, "SCALAR")
	if err != nil {
		return err
	}
	output, err := r.accessor(at.dot("output"), sampler.Output.index, t.kind)
	if err != nil {
		return err
	}
	if role == booleanTrack && channel.Interpolation == anim.Linear {
		channel.Interpolation = anim.Step
		r.repair(at.dot("interpolation"), "took it as STEP, since it drives a node's visibility")
	}
	if channel.Interpolation == anim.Cubic {
		if perKeyframe *= 3; role == rotationTrack {
			role = cubicRotationTrack
		}
	}
	if want := int64(input.count) * int64(perKeyframe); int64(output.count) != want {
		return at.dot("output").invalid("%v has %d elements, but %d keyframes need %d", output.at, output.count, input.count, want)
	}
	if input.count == 0 {
		return nil
	}
	// Channels share their numbers, but code that walks a clip visits each
	// channel, so each is charged.
	if err := cmp.Or(r.charge(at, input.count, 4), r.charge(at, output.count, 4*output.width)); err != nil {
		return err
	}
	clip.channels, clip.sources = append(clip.channels, channel), append(clip.sources, [2]trackKey{{input, timeTrack}, {output, role}})
	return nil
}

func (r *reader) decodeClip(clip *clipPlan) (err error) {
	for i, keys := range clip.sources {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		for _, key := range keys {
			if r.tracks[key] == nil {
				if r.tracks[key], err = r.decodeTrack(key.accessor, key.role); err != nil {
					return err
				}
			}
		}
		clip.channels[i].Seconds, clip.channels[i].Values = r.tracks[keys[0]], r.tracks[keys[1]]
	}
	r.doc.Clips[clip.index].Channels = clip.channels
	return nil
}

func (r *reader) decodeTrack(a *accessor, role trackRole) ([]float32, error) {
	numbers, sound := r.trackSlab.take(a.count*a.width, 1024), true
	for i := range a.count {
		element := numbers[i*a.width:]
		if !a.read(i, element) {
			return nil, a.errNotFinite()
		}
		if role == booleanTrack && element[0] != 0 {
			element[0] = 1
		}
		if role == rotationTrack || role == cubicRotationTrack && i%3 == 1 { // tangents keep their length
			sound = normalize(element) && sound
		}
	}
	if !sound {
		r.repair(a.at, "took a quaternion of length 0 as no rotation")
	}
	if role == timeTrack && !slices.IsSorted(numbers) {
		return nil, a.at.invalid("its keyframe times go backwards")
	}
	return numbers, nil
}
