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
	"github.com/plateau/plateau/internal/render/outline"
	"github.com/plateau/plateau/internal/render/overlay"
	"github.com/plateau/plateau/internal/render/probes"
	"github.com/plateau/plateau/internal/render/shadow"
	"github.com/plateau/plateau/internal/render/taa"
)

// passes are the parts of a frame. All that they hold is made again after a Trim.
type passes struct {
	views   []frame.Pass   // Each view has all of them, in this order.
	effects []frame.Effect // They are picked out once, since a type assertion allocates now and then.
	bake    []frame.Pass   // The view of a bake has these.
	overlay overlay.Pass
}

func newPasses() *passes {
	p := &passes{views: []frame.Pass{
		&lights.Pass{},
		&gather.Pass{},
		&lamps.Pass{},
		&probes.Pass{},
		&decals.Pass{},
		&ambient.Pass{},
		&occlusion.Pass{}, // It asks whether an occluder is drawn, so the view's key must be complete.
		&shadow.Pass{},
		&forward.Pass{},
		&motion.Pass{},
		taa.Pass{},
		&custom.Before{},
		&exposure.Pass{},
		bloom.Pass{},
		composite.Pass{},
		&custom.After{},
		&outline.Pass{},
		mips.Pass{},
	}}
	for _, pass := range p.views {
		if effect, ok := pass.(frame.Effect); ok {
			p.effects = append(p.effects, effect)
		}
		switch pass.(type) {
		case *lights.Pass, *gather.Pass, *shadow.Pass, *lamps.Pass, *probes.Pass, *decals.Pass:
			p.bake = append(p.bake, pass)
		}
	}
	p.bake = append(p.bake, &probes.Baker{})
	return p
}

// plan declares the whole frame.
func (r *Renderer) plan() error {
	c := &r.context
	r.setUpViews()
	r.clearUncovered()
	views := len(c.Frame.Views)
	bakes := probes.AddView(c)
	for i := range views {
		if err := planView(c, &c.Frame.Views[i], r.passes.views); err != nil {
			return err
		}
	}
	if bakes {
		// The sun's shadows must cover all that a bake lights, however far the game's views need them.
		v, shadows := &c.Frame.Views[views], &c.Frame.Shadows
		if shadows.Distance > 0 {
			shadows.Distance = v.Far
		}
		if err := planView(c, v, r.passes.bake); err != nil {
			return err
		}
	}
	return r.passes.overlay.Plan(c)
}

func planView(c *frame.Context, v *frame.View, passes []frame.Pass) error {
	for _, pass := range passes {
		if err := pass.Plan(c, v); err != nil {
			return err
		}
	}
	return nil
}
