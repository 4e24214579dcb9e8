package gltf

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/asset"
)

// A geometry is the plan for one of the document's. An accessor is nil where the file has none.
type geometry struct {
	at      place // the first primitive that has it
	index   int   // in the document
	mode    mode
	corners int // indices, or vertices where there are none, that make whole primitives

	indices, positions, normals, tangents, colors *accessor
	uvs                                           [2]*accessor
	influences                                    []influenceSet
	targets                                       [][3]*accessor // positions, normals and tangents
	targetCount                                   int            // its mesh's, which may be more

	draco *dracoPrimitive // nil if it is not compressed

	fewestJoints, smallestSkin int // among the skins that it is drawn with; fewestJoints is 0 for none
}

// vertexAccessors lists those that have an element for each vertex. Some are nil.
func (g *geometry) vertexAccessors() []*accessor {
	all := []*accessor{g.positions, g.normals, g.tangents, g.colors, g.uvs[0], g.uvs[1]}
	for _, set := range g.influences {
		all = append(all, set.joints, set.weights)
	}
	for _, target := range g.targets {
		all = append(all, target[:]...)
	}
	return all
}

// compacts reports whether g takes only the vertices that it uses. Some exporters put a whole model
// in one set of accessors, and a copy of them for each primitive would grow with the square of its size.
func (g *geometry) compacts() bool { return g.indices != nil && g.corners < g.positions.count/2 }

func (r *reader) decodeGeometry(g *geometry, out *asset.Geometry) error {
	indices, used, err := g.decodeIndices()
	if err != nil {
		return err
	}
	out.Indices = g.mode.list(indices)
	var finite bool
	if out.Positions, finite = vectors[mgl32.Vec3](g.positions, used); !finite {
		return g.positions.errNotFinite()
	}
	out.Normals = repairedVectors[mgl32.Vec3](r, g.normals, used)
	out.Tangents = repairedVectors[mgl32.Vec4](r, g.tangents, used)
	for slot, a := range g.uvs {
		out.UVs[slot] = repairedVectors[mgl32.Vec2](r, a, used)
	}
	if g.colors != nil {
		out.Colors = repairedVectors[mgl32.Vec4](r, r.fractions(g.colors), used)
	}
	if g.targetCount > 0 {
		out.Targets = make([]asset.Target, g.targetCount)
	}
	for i, target := range g.targets {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if out.Targets[i].Positions, finite = vectors[mgl32.Vec3](target[0], used); !finite {
			return target[0].errNotFinite()
		}
		out.Targets[i].Normals = repairedVectors[mgl32.Vec3](r, target[1], used)
		out.Targets[i].Tangents = repairedVectors[mgl32.Vec3](r, target[2], used)
	}
	if g.fewestJoints == 0 {
		return nil
	}
	return r.decodeInfluences(g, used, out)
}

// repairedVectors reads an attribute and repairs its NaNs, which exporters leave at the
// corners of collapsed triangles.
func repairedVectors[V mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](r *reader, a *accessor, used selection) []V {
	out, finite := vectors[V](a, used)
	if !finite {
		r.repair(a.at, "put 0 for numbers that are not finite")
	}
	return out
}

// decodeIndices returns indices into the selection, or nil for a list in the vertices' own order.
func (g *geometry) decodeIndices() ([]uint32, selection, error) {
	if g.indices == nil && g.mode.growth() == 1 {
		return nil, selection{count: g.corners}, nil
	}
	indices := make([]uint32, g.corners)
	for i := range indices {
		if g.indices == nil {
			indices[i] = uint32(i)
		} else if indices[i] = g.indices.component.integer(g.indices.element(i), 0); indices[i] >= uint32(g.positions.count) {
			return nil, selection{}, g.at.dot("indices").invalid("index %d is out of range: there are %d vertices", indices[i], g.positions.count)
		}
	}
	if !g.compacts() {
		return indices, selection{count: g.positions.count}, nil
	}
	var picks []uint32
	renumbered := map[uint32]uint32{}
	for i, old := range indices {
		index, ok := renumbered[old]
		if !ok {
			index, picks = uint32(len(picks)), append(picks, old)
			renumbered[old] = index
		}
		indices[i] = index
	}
	return indices, selection{len(picks), picks}, nil
}
