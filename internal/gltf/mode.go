package gltf

import "github.com/plateau/plateau/internal/asset"

// A mode is how a primitive's vertices join up, by glTF's numbers.
type mode int

const (
	pointList mode = iota
	lineList
	lineLoop
	lineStrip
	triangleList
	triangleStrip
	triangleFan
)

func (m mode) topology() asset.Topology {
	switch {
	case m == pointList:
		return asset.Points
	case m < triangleList:
		return asset.Lines
	}
	return asset.Triangles
}

// growth bounds the indices in the list for each one in the file.
func (m mode) growth() int {
	switch m {
	case lineLoop, lineStrip:
		return 2
	case triangleStrip, triangleFan:
		return 3
	}
	return 1
}

// whole returns how many of n vertices belong to whole primitives.
func (m mode) whole(n int) int {
	switch {
	case m == lineList:
		return n - n%2
	case m == triangleList:
		return n - n%3
	case n < m.growth():
		return 0
	}
	return n
}

// list turns the indices of a strip, fan or loop into a list's, keeping the winding.
func (m mode) list(in []uint32) []uint32 {
	if m.growth() == 1 {
		return in
	}
	out := make([]uint32, 0, len(in)*m.growth())
	for i := range len(in) - m.growth() + 1 {
		switch m {
		case triangleStrip:
			out = append(out, in[i], in[i+1+i%2], in[i+2-i%2])
		case triangleFan:
			out = append(out, in[i+1], in[i+2], in[0])
		default:
			out = append(out, in[i], in[i+1])
		}
	}
	if m == lineLoop {
		out = append(out, in[len(in)-1], in[0])
	}
	return out
}
