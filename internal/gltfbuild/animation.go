package gltfbuild

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A Skin lists the nodes that a mesh's joint numbers mean.
type Skin struct {
	Joints              []int `json:"joints"`
	InverseBindMatrices *int  `json:"inverseBindMatrices,omitempty"` // see [File.AddMatrices]
}

// AddSkin adds s.
func (f *File) AddSkin(s Skin) int { return add(&f.Skins, s) }

// An Animation is a clip as glTF holds it. [File.AddClip] makes one.
type Animation struct {
	Name     string    `json:"name,omitempty"`
	Channels []Channel `json:"channels"`
	Samplers []Curve   `json:"samplers"`
}

// A Channel sends one of its animation's Samplers to a target.
type Channel struct {
	Sampler int    `json:"sampler"`
	Target  Target `json:"target"`
}

// A Target is a property of a node.
type Target struct {
	Node int    `json:"node"`
	Path string `json:"path"` // One that starts with a slash is a pointer, and Node is then left out.
}

// MarshalJSON writes a pointer as KHR_animation_pointer does.
func (t Target) MarshalJSON() ([]byte, error) {
	if strings.HasPrefix(t.Path, "/") {
		return fmt.Appendf(nil, `{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":%s}}}`, must(json.Marshal(t.Path))), nil
	}
	type plain Target
	return json.Marshal(plain(t))
}

// A Curve is an animation's sampler: accessors of times and of values.
type Curve struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation,omitempty"`
}

// A Track is the keyframes of one property.
type Track struct {
	Node            int
	Path            string // "translation", "rotation", "scale", "weights", or a pointer such as "/materials/0/alphaCutoff"
	Interpolation   string // "STEP" or "CUBICSPLINE"; empty for linear
	Seconds, Values []float32
}

// AddClip adds an animation with a channel for each track.
func (f *File) AddClip(name string, tracks ...Track) int {
	clip := Animation{Name: name}
	for _, t := range tracks {
		kind := "VEC3"
		switch {
		case t.Path == "rotation":
			kind = "VEC4"
		case strings.HasSuffix(t.Path, "weights"):
			kind = "SCALAR"
		case strings.HasPrefix(t.Path, "/"):
			width := len(t.Values) / len(t.Seconds)
			if t.Interpolation == "CUBICSPLINE" {
				width /= 3
			}
			kind = [...]string{1: "SCALAR", "VEC2", "VEC3", "VEC4"}[width]
		}
		curve := Curve{f.AddFloats("SCALAR", t.Seconds...), f.AddFloats(kind, t.Values...), t.Interpolation}
		add(&clip.Channels, Channel{add(&clip.Samplers, curve), Target{t.Node, t.Path}})
	}
	return add(&f.Animations, clip)
}
