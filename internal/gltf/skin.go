package gltf

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/asset"
)

const matrixBytes = 48

// skin plans a skin whose index and joints have been checked, and returns its index in the document.
func (r *reader) skin(index int) (int, error) {
	if known, ok := r.skins[index]; ok {
		return known, nil
	}
	at, j := item("skins", index).dot("inverseBindMatrices"), &r.json.Skins[index]
	if err := r.charge(at, len(j.Joints), matrixBytes); err != nil {
		return 0, err
	}
	skin := asset.Skin{Joints: make([]int, len(j.Joints)), InverseBind: make([]affine.Matrix, len(j.Joints))}
	for i, node := range j.Joints {
		skin.Joints[i], skin.InverseBind[i] = r.nodes[node], affine.Identity
	}
	if j.InverseBindMatrices != nil {
		a, err := r.accessor(at, *j.InverseBindMatrices, "MAT4")
		if err != nil {
			return 0, err
		}
		if a.count < len(j.Joints) {
			return 0, at.invalid("%v has %d matrices for %d joints", a.at, a.count, len(j.Joints))
		}
		r.later(func() error {
			for i := range skin.InverseBind {
				var m mgl32.Mat4
				if !a.read(i, m[:]) {
					return a.errNotFinite()
				}
				skin.InverseBind[i] = affine.FromMat4(&m)
			}
			return nil
		})
	}
	r.skins[index] = len(r.doc.Skins)
	r.doc.Skins = append(r.doc.Skins, skin)
	return r.skins[index], nil
}

// An influenceSet is a JOINTS_n and its WEIGHTS_n.
type influenceSet struct{ joints, weights *accessor }

// An influence is one joint's pull on a vertex.
type influence struct {
	joint  uint16
	weight float32
}

// weightSlack is more than rounding eight weights to bytes can leave.
const weightSlack = 0.02

func (r *reader) decodeInfluences(g *geometry, used selection, out *asset.Geometry) error {
	kept := min(len(g.influences), len(out.Joints))
	for set := range kept {
		out.Joints[set], out.Weights[set] = make([][4]uint16, used.count), make([]mgl32.Vec4, used.count)
	}
	for i := range g.influences {
		g.influences[i].weights = r.fractions(g.influences[i].weights)
	}
	var unbalanced, trimmed bool
	for v := range used.count {
		var slots [8]influence
		var total float64
		for set, in := range g.influences {
			var weights [4]float32
			if !in.weights.read(used.at(v), weights[:]) {
				unbalanced = true
			}
			joints := in.joints.element(used.at(v))
			for c, weight := range weights {
				if weight <= 0 { // exporters leave any joint number beside a weight of 0
					continue
				}
				joint := in.joints.component.integer(joints, c)
				if int(joint) >= g.fewestJoints {
					return g.at.invalid("joint %d in JOINTS_%d is out of range: skins[%d] has %d", joint, set, g.smallestSkin, g.fewestJoints)
				}
				total += float64(weight)
				slot := 4*set + c
				if slot >= len(slots) {
					slot = lightest(&slots)
					trimmed = trimmed || slots[slot].weight > 0
				}
				if weight > slots[slot].weight {
					slots[slot] = influence{uint16(joint), weight}
				}
			}
		}
		unbalanced = unbalanced || math.Abs(total-1) > weightSlack
		if total == 0 {
			slots[0].weight = 1
			first := g.influences[0].joints
			if joint := first.component.integer(first.element(used.at(v)), 0); int(joint) < g.fewestJoints {
				slots[0].joint = uint16(joint)
			}
		}
		var sum float64
		for _, s := range slots {
			sum += float64(s.weight)
		}
		for i, s := range slots[:4*kept] {
			out.Joints[i/4][v][i%4], out.Weights[i/4][v][i%4] = s.joint, float32(float64(s.weight)/sum)
		}
	}
	if unbalanced {
		r.repair(g.at, "scaled joint weights that do not sum to 1")
	}
	if trimmed {
		r.note(g.at, "kept the 8 largest joint weights of each vertex")
	}
	return nil
}

func lightest(slots *[8]influence) (index int) {
	for i, s := range slots {
		if s.weight < slots[index].weight {
			index = i
		}
	}
	return index
}
