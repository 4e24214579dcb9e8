// Package mips remakes the mips of a target after a view has been drawn into it.
package mips

import (
	_ "embed"
	"image"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/graph"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/pass"
)

//go:embed mips.frag.spv
var code []byte

var program = pass.ScreenProgram("mips", code, 1)

// A Pass redraws only the texels that depend on the view's area, so the views of an atlas each pay for their own.
type Pass struct{}

// Plan implements frame.Pass.
func (Pass) Plan(c *frame.Context, v *frame.View) error {
	if v.Target == 0 {
		return nil
	}
	t := &c.Resources.Textures.Items[v.Target.Slot()].Image
	if t.Levels == 1 {
		return nil
	}
	target, area := c.Graph.Import(t), v.Area
	for level := 1; level < t.Levels; level++ {
		from, to := t.Bounds(level-1).Max, t.Bounds(level).Max
		area = image.Rect(area.Min.X*to.X/from.X, area.Min.Y*to.Y/from.Y, (area.Max.X*to.X+from.X-1)/from.X, (area.Max.Y*to.Y+from.Y-1)/from.Y)
		s := pass.Screen{Name: program.Name, Program: program, Area: area, Target: graph.Target{Image: target, Level: level}}
		s.Inputs[0] = pass.Input{Image: target, Sampler: c.Resources.Fallbacks.Nearest, OneLevel: true, Level: level - 1}
		c.DrawScreen(&s, nil)
	}
	c.Graph.Leave(target, gpu.Sampled)
	return nil
}
