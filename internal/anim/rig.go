package anim

import (
	"strings"
	"sync/atomic"

	"github.com/plateau/plateau/internal/affine"
)

// A Rig is a hierarchy of nodes at rest. It never changes, and is safe to share among goroutines.
type Rig struct {
	id          uint64 // lets clips and masks know their own rig without keeping it alive
	names       []string
	keys        []nameKey
	table       nameTable
	parents     []int32
	rest        []joint
	restLocal   []affine.Matrix
	restWeights []float32
	firstWeight []int32 // one for each node and property, and one more for the end
	owners      []int32 // the node of each property
	morphs      []namedMorph
}

var lastRigID atomic.Uint64

// NewRig copies what it needs from nodes and properties.
func NewRig(nodes []Node, properties ...Property) *Rig {
	r := &Rig{
		id:          lastRigID.Add(1),
		names:       make([]string, len(nodes)),
		keys:        make([]nameKey, len(nodes)),
		parents:     make([]int32, len(nodes)),
		rest:        make([]joint, len(nodes)),
		restLocal:   make([]affine.Matrix, len(nodes)),
		firstWeight: make([]int32, len(nodes)+1),
	}
	named := make(map[string]int)
	for i := range nodes {
		n := &nodes[i]
		r.names[i] = strings.Clone(n.Name)
		r.keys[i] = keyOf(n.Name, named[n.Name])
		named[n.Name]++
		r.parents[i] = int32(n.Parent)
		r.rest[i].replace(&n.Rest, transformPaths)
		if n.Matrix != nil {
			r.restLocal[i] = *n.Matrix
		} else {
			r.rest[i].compose(&r.restLocal[i])
		}
		r.addMorphs(i, n)
		r.restWeights = append(r.restWeights, n.Weights...)
		r.firstWeight[i+1] = int32(len(r.restWeights))
	}
	r.addProperties(properties)
	r.table = newNameTable(r.keys)
	return r
}

// Len is the number of nodes.
func (r *Rig) Len() int { return len(r.parents) }

// Name is the name of a node, which may be empty.
func (r *Rig) Name(node int) string { return r.names[node] }

// Parent is the parent of a node, or -1.
func (r *Rig) Parent(node int) int { return int(r.parents[node]) }

// Find returns the first node of a name. The empty name finds none.
func (r *Rig) Find(name string) (int, bool) { return r.table.find(keyOf(name, 0)) }

// WeightCount is the number of morph weights of all nodes together, and of the properties' numbers after them.
func (r *Rig) WeightCount() int { return len(r.restWeights) }

// WeightRange says where a node's morph weights lie among those of the rig.
func (r *Rig) WeightRange(node int) (first, count int) {
	return int(r.firstWeight[node]), int(r.firstWeight[node+1] - r.firstWeight[node])
}

// restsAt reports whether setting a translation or scale to v would leave its node as it is.
func (r *Rig) restsAt(node int, path Path, v vec) bool {
	var composed affine.Matrix
	r.rest[node].compose(&composed)
	return *r.rest[node].vec(path) == v && composed == r.restLocal[node]
}
