package anim

import "hash/maphash"

// A Property is numbers that clips can drive besides the nodes' transforms, such as a colour. They are
// sampled and blended as morph weights are, and follow those in a pose.
type Property struct {
	// Other rigs' clips find it by Owner and Name together. They never find one whose Owner is empty.
	Owner, Name string
	Node        int // It is in a mask when this node is. With -1 it is only in the inverse of a mask.
	Rest        []float32
}

// A PropertyRef refers to a property of a rig, and to those of its name in other rigs.
type PropertyRef struct {
	rigID  uint64
	target int
	key    nameKey
}

// propertyKey is never the key of a node.
func propertyKey(p *Property, earlier map[[2]string]int) nameKey {
	if p.Owner == "" {
		return 0
	}
	name := [2]string{p.Owner, p.Name}
	earlier[name]++
	return nameKey(maphash.Comparable(nameSeed, name)+uint64(earlier[name])*hashMultiplier)>>2 | 1<<62
}

func (r *Rig) addProperties(properties []Property) {
	earlier := map[[2]string]int{}
	for i := range properties {
		p := &properties[i]
		r.keys, r.owners = append(r.keys, propertyKey(p, earlier)), append(r.owners, int32(p.Node))
		r.restWeights = append(r.restWeights, p.Rest...)
		r.firstWeight = append(r.firstWeight, int32(len(r.restWeights)))
	}
}

// Property refers to one of the properties that the rig was made with.
func (r *Rig) Property(index int) PropertyRef {
	return PropertyRef{r.id, r.Len() + index, r.keys[r.Len()+index]}
}

// Locate returns a property's index in the rig, if the rig has it.
func (r *Rig) Locate(p PropertyRef) (index int, ok bool) {
	target, ok := p.target, p.rigID == r.id
	if !ok {
		target, ok = r.table.find(p.key)
	}
	return target - r.Len(), ok
}

// Values returns a property's numbers among the weights of a pose.
func (r *Rig) Values(property int, weights []float32) []float32 {
	first, count := r.WeightRange(r.Len() + property)
	return weights[first : first+count]
}

// HasProperties reports whether the clip drives any property. A nil clip drives none.
func (c *Clip) HasProperties() bool { return c != nil && len(c.properties) > 0 }

// Drives reports whether the clip has a channel for one of a rig's properties.
func (c *Clip) Drives(r *Rig, property int) bool {
	if c.rigID == r.id {
		return c.properties[nameKey(r.Len()+property+1)]
	}
	key := r.keys[r.Len()+property]
	return key != 0 && c.properties[key]
}
