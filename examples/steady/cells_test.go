package main

import (
	"testing"

	"github.com/plateau/plateau/stream"
)

func TestTheAuditRefusesAChunkWithAnotherCellsData(t *testing.T) {
	filled := func(c stream.Cell) (instances []stream.Instance) {
		for i := range population(c) {
			instances = append(instances, stream.Instance{Position: spot(c, i)})
		}
		return instances
	}
	cell := stream.Cell{X: 7, Z: 1}
	for name, c := range map[string]struct {
		instances []stream.Instance
		right     bool
	}{
		"its own":                 {filled(cell), true},
		"none":                    {nil, false},
		"as many, from along X":   {filled(stream.Cell{X: 12, Z: 1}), false},
		"as many, from across it": {filled(stream.Cell{X: 7, Z: -1}), false},
	} {
		var a audit
		if a.visit(cell, c.instances); (a.err == nil) != c.right {
			t.Errorf("%s: %v", name, a.err)
		}
	}
}
