package anim

import "testing"

func TestMaskCoversDescendantsAndAppliesByNameElsewhere(t *testing.T) {
	own := NewRig([]Node{nodeAt("hips", -1, 0), nodeAt("spine", 0, 0), nodeAt("leg", 0, 0), nodeAt("head", 1, 0), nodeAt("", 3, 0)})
	other := NewRig([]Node{nodeAt("head", -1, 0), nodeAt("tail", 0, 0), nodeAt("leg", 0, 0), nodeAt("", 0, 0), nodeAt("spine", 2, 0)})
	upper := own.Mask(1, -1, 99)
	for _, c := range []struct {
		mask *Mask
		rig  *Rig
		want string
	}{
		{upper, own, ".x.xx"}, {upper.Inverse(), own, "x.x.."}, {upper.Inverse().Inverse(), own, ".x.xx"},
		{upper, other, "x...x"}, {upper.Inverse(), other, ".xxx."},
		{own.Mask(), own, "....."}, {new(Mask), own, "....."},
	} {
		for node, mark := range c.want {
			if got := c.mask.covers(c.rig, node); got != (mark == 'x') {
				t.Errorf("%s: node %d covered: %v", c.want, node, got)
			}
		}
	}
}
