package render

import (
	"github.com/plateau/plateau/internal/render/ambient"
	"github.com/plateau/plateau/internal/render/bloom"
	"github.com/plateau/plateau/internal/render/composite"
	"github.com/plateau/plateau/internal/render/custom"
	"github.com/plateau/plateau/internal/render/decals"
	"github.com/plateau/plateau/internal/render/exposure"
	"github.com/plateau/plateau/internal/render/forward"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/render/gather"
	"github.com/plateau/plateau/internal/render/lamps"
	"github.com/plateau/plateau/internal/render/lights"
	"github.com/plateau/plateau/internal/render/mips"
	"github.com/plateau/plateau/internal/render/motion"
	"github.com/plateau/plateau/internal/render/occlusion"
	"github.com/plateau/plateau/internal/render/overlay"
	"github.com/plateau/plateau/internal/render/probes"
	"github.com/plateau/plateau/internal/render/shadow"
	"github.com/plateau/plateau/internal/render/taa"
)

// passes are the parts of a frame. All that they hold is made again after a Trim.
type passes struct {
	views   []frame.Pass   // Each view has all of them, in this order.
	effects []frame.Effect // They are picked out once, since a type assertion allocates now and then.
	overlay overlay.Pass
}

func newPasses() *passes {
	p := &passes{views: []frame.Pass{
		&lights.Pass{},
		&gather.Pass{},
		&occlusion.Pass{},
		&shadow.Pass{},
		&lamps.Pass{},
		&probes.Pass{},
		&decals.Pass{},
		&ambient.Pass{},
		&forward.Pass{},
		&motion.Pass{},
		taa.Pass{},
		&custom.Before{},
		&exposure.Pass{},
		bloom.Pass{},
		composite.Pass{},
		&custom.After{},
		mips.Pass{},
	}}
	for _, pass := range p.views {
		if effect, ok := pass.(frame.Effect); ok {
			p.effects = append(p.effects, effect)
		}
	}
	return p
}

// plan declares the whole frame.
func (r *Renderer) plan() error {
	c := &r.context
	r.setUpViews()
	r.clearUncovered()
	for i := range c.Frame.Views {
		for _, pass := range r.passes.views {
			if err := pass.Plan(c, &c.Frame.Views[i]); err != nil {
				return err
			}
		}
	}
	return r.passes.overlay.Plan(c)
}
