package gltf

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/plateau/plateau/internal/asset"
)

// A mesh holds the drawable primitives of one of the file's meshes.
type mesh struct {
	primitives []primitive
	weights    []float32 // the defaults, one for each morph target
	morphNames []string
}

type primitive struct {
	at       place
	geometry *geometry
	material int
	variants []asset.Mapping
	label    *asset.Label
}

// mesh plans a mesh whose index has been checked.
func (r *reader) mesh(index int) (*mesh, error) {
	if m := r.meshes[index]; m != nil {
		return m, nil
	}
	at, j := item("meshes", index), &r.json.Meshes[index]
	targets := 0
	for i := range j.Primitives {
		targets = max(targets, len(j.Primitives[i].Targets))
	}
	m := &mesh{weights: r.fitWeights(at, j.Weights, targets), morphNames: morphNames(j.Extras, targets)}
	for i := range j.Primitives {
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
		at, p := at.item("primitives", i), &j.Primitives[i]
		g, err := r.planShape(at, p)
		if err != nil {
			return nil, err
		}
		if g == nil {
			continue
		}
		planned, err := r.material(at.dot("material"), p.Material)
		if err != nil {
			return nil, err
		}
		variants, err := r.planVariants(at, p, &planned)
		if err != nil {
			return nil, err
		}
		if err := r.planAttributes(g, p, planned); err != nil {
			return nil, err
		}
		if err := r.planTargets(g, p, targets); err != nil {
			return nil, err
		}
		if err := r.planDraco(g, p.Extensions.Draco, planned.uvSets); err != nil {
			return nil, err
		}
		if g, err = r.share(g, j.Name); err != nil {
			return nil, err
		}
		var label *asset.Label
		if extras := cmp.Or(p.Extras, j.Extras); j.Name != "" || extras != "" {
			label = &asset.Label{Name: j.Name, Extras: string(extras)}
		}
		m.primitives = append(m.primitives, primitive{at, g, planned.index, variants, label})
	}
	r.meshes[index] = m
	return m, nil
}

// fitWeights returns one weight for each morph target.
func (r *reader) fitWeights(at place, given []float32, targets int) []float32 {
	if len(given) != 0 && len(given) != targets {
		r.repair(at.dot("weights"), "fitted %d weights to %d morph targets", len(given), targets)
	}
	if targets == 0 {
		return nil
	}
	weights := make([]float32, targets)
	copy(weights, given)
	return weights
}

// planShape finds a primitive's positions and indices. It returns nil when there is nothing to draw.
func (r *reader) planShape(at place, p *primitiveJSON) (*geometry, error) {
	g := &geometry{at: at, mode: mode(valueOr(p.Mode, int(triangleList)))}
	if g.mode < pointList || g.mode > triangleFan {
		return nil, at.dot("mode").invalid("%d is unknown", g.mode)
	}
	index, ok := p.Attributes["POSITION"]
	if !ok {
		r.note(at, "left out a primitive without positions")
		return nil, nil
	}
	var err error
	if g.positions, err = r.accessor(at.dot("attributes.POSITION"), index, "VEC3"); err != nil {
		return nil, err
	}
	g.corners = g.positions.count
	if p.Extensions.Draco != nil && p.Indices == nil && g.positions.view == nil {
		return g, nil // Only the stream knows its triangles.
	}
	if p.Indices != nil {
		if g.indices, err = r.integers(at.dot("indices"), *p.Indices, "SCALAR"); err != nil {
			return nil, err
		}
		g.corners = g.indices.count
	}
	if whole := g.mode.whole(g.corners); whole != g.corners {
		r.repair(at, "left out %d vertices that make no whole line or triangle", g.corners-whole)
		g.corners = whole
	}
	if g.corners == 0 {
		return nil, nil
	}
	return g, nil
}

// attribute finds an accessor with an element for each of g's vertices, or nil where the name is absent.
func (r *reader) attribute(g *geometry, at place, from attributes, name string, types ...string) (*accessor, error) {
	index, ok := from[name]
	if !ok {
		return nil, nil
	}
	a, err := r.accessor(at.dot(name), index, types...)
	if err == nil && a.count != g.positions.count {
		return nil, at.dot(name).invalid("%v has %d elements, but there are %d positions", a.at, a.count, g.positions.count)
	}
	return a, err
}

func (r *reader) planAttributes(g *geometry, p *primitiveJSON, planned material) (err error) {
	at := g.at.dot("attributes")
	find := func(name string, types ...string) (a *accessor) {
		if err == nil {
			a, err = r.attribute(g, at, p.Attributes, name, types...)
		}
		return a
	}
	if g.normals = find("NORMAL", "VEC3"); g.normals != nil { // glTF ignores tangents without normals
		g.tangents = find("TANGENT", "VEC4")
	}
	g.colors = find("COLOR_0", "VEC4", "VEC3")
	for slot, set := range planned.uvSets {
		if g.uvs[slot] = find("TEXCOORD_"+strconv.Itoa(set), "VEC2"); g.uvs[slot] == nil && planned.samples[slot] && err == nil {
			r.repair(at, "has no TEXCOORD_%d for its material, so one texel covers it", set)
		}
	}
	for set := 0; err == nil; set++ {
		joints, weights := find("JOINTS_"+strconv.Itoa(set), "VEC4"), find("WEIGHTS_"+strconv.Itoa(set), "VEC4")
		switch {
		case err != nil || joints == nil && weights == nil:
			return err
		case joints == nil || weights == nil:
			r.repair(at, "ignored one of JOINTS_%d and WEIGHTS_%[1]d, which lacks the other", set)
			return nil
		case joints.component != unsignedByte && joints.component != unsignedShort:
			return at.invalid("JOINTS_%d has componentType %d, and must hold unsigned bytes or shorts", set, joints.component)
		}
		g.influences = append(g.influences, influenceSet{joints, weights})
	}
	return err
}

func (r *reader) planTargets(g *geometry, p *primitiveJSON, targets int) error {
	if len(p.Targets) != targets {
		r.repair(g.at, "has %d of its mesh's %d morph targets; the rest do nothing", len(p.Targets), targets)
	}
	g.targetCount = targets
	for i, target := range p.Targets {
		at := g.at.item("targets", i)
		bases, known := [3]*accessor{g.positions, g.normals, g.tangents}, 0
		var found [3]*accessor
		for k, name := range [3]string{"POSITION", "NORMAL", "TANGENT"} {
			a, err := r.attribute(g, at, target, name, "VEC3")
			if err != nil {
				return err
			}
			if a != nil {
				known++
			}
			if a != nil && bases[k] != nil && (a.view != nil || r.json.Accessors[a.at.index].Sparse != nil) {
				found[k] = a
			}
		}
		if known < len(target) {
			r.note(at, "only positions, normals and tangents are morphed")
		}
		g.targets = append(g.targets, found)
	}
	return nil
}

// share returns the geometry already planned from the same accessors, or else adds g to the document.
func (r *reader) share(g *geometry, name string) (*geometry, error) {
	key := fmt.Appendf(nil, "%d %d %d", g.mode, len(g.influences), g.targetCount)
	vertexBytes := 0
	add := func(accessors ...*accessor) {
		for _, a := range accessors {
			if key = append(key, ' '); a != nil {
				key = strconv.AppendInt(key, int64(a.at.index), 10)
				vertexBytes += 4 * a.width
			}
		}
	}
	add(g.indices)
	add(g.vertexAccessors()...)
	key = g.draco.appendKey(key)
	if known := r.geometries[string(key)]; known != nil {
		return known, nil
	}
	const targetBytes = 72 // three slices
	vertices := g.positions.count
	if g.compacts() {
		vertices = g.corners
	}
	for _, cost := range [][2]int{{vertices, vertexBytes}, {g.corners, 4 * g.mode.growth()}, {g.targetCount, targetBytes}} {
		if err := r.charge(g.at, cost[0], cost[1]); err != nil {
			return nil, err
		}
	}
	g.index = len(r.doc.Geometries)
	r.geometries[string(key)] = g
	r.doc.Geometries = append(r.doc.Geometries, asset.Geometry{Name: name, Topology: g.mode.topology()})
	r.later(func() error {
		if err := r.useDraco(g, vertices, vertexBytes); err != nil {
			return err
		}
		return r.decodeGeometry(g, &r.doc.Geometries[g.index])
	})
	return g, nil
}
