package gltf

import (
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
)

const instanceAttributes = "extensions.EXT_mesh_gpu_instancing.attributes"

// countInstances returns 0 for a node without instances. An application's own attributes count too.
func (r *reader) countInstances(at place, n *nodeJSON) (count int, err error) {
	all := n.Extensions.Instancing.Attributes
	if len(all) == 0 {
		return 0, nil
	}
	for i, name := range slices.Sorted(maps.Keys(all)) {
		at := at.dot(instanceAttributes).dot(oneLine(name))
		if err := at.refers(all[name], "accessors", len(r.json.Accessors)); err != nil {
			return 0, err
		}
		switch own := r.json.Accessors[all[name]].Count; {
		case own < 1 || own > 1<<31-1:
			return 0, at.invalid("a count of %d is out of range", own)
		case i > 0 && own != count:
			return 0, at.invalid("has %d elements, and another attribute has %d", own, count)
		default:
			count = own
		}
	}
	return count, nil
}

// planInstances returns matrices that the second phase fills, or nil for a node without instances.
func (r *reader) planInstances(at place, n *nodeJSON) ([]affine.Matrix, error) {
	count, err := r.countInstances(at, n)
	if count == 0 {
		return nil, err
	}
	at = at.dot(instanceAttributes)
	var sources [3]*accessor
	for i, a := range [3]struct{ name, kind string }{{"TRANSLATION", "VEC3"}, {"ROTATION", "VEC4"}, {"SCALE", "VEC3"}} {
		if index, ok := n.Extensions.Instancing.Attributes[a.name]; ok {
			if sources[i], err = r.accessor(at.dot(a.name), index, a.kind); err != nil {
				return nil, err
			}
		}
	}
	if err := r.charge(at, count, matrixBytes); err != nil {
		return nil, err
	}
	matrices := make([]affine.Matrix, count)
	r.later(func() error {
		for i := range matrices {
			trs := [3][4]float32{1: {3: 1}, 2: {1, 1, 1}}
			for k, a := range sources {
				if a != nil && !a.read(i, trs[k][:]) {
					return a.errNotFinite()
				}
			}
			normalize(trs[1][:])
			if matrices[i] = affine.Compose(mgl32.Vec3(trs[0][:3]), quaternion(trs[1]), mgl32.Vec3(trs[2][:3])); !finite(matrices[i][:]) {
				return at.invalid("the transform of instance %d is not finite", i)
			}
		}
		return nil
	})
	return matrices, nil
}
