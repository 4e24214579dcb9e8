package render3d

import (
	"errors"

	"github.com/plateau/plateau/internal/render/probes"
)

// FinishBakes does all that is left of the bakes of package lighting, by the light of f and with no
// budget. It is for tools, tests and loading screens. It draws none of f's views, so a window shows only
// the overlay meanwhile. Probes in hidden scopes are left as they are.
func (r *Renderer) FinishBakes(f *Frame) error {
	// A window that has just changed loses one frame to its new swapchain.
	for lost := 0; lost < 3; {
		finished := false
		err := r.withFrame(f, func() error {
			if finished = r.stage.Scene.Probes.NextBake() == nil; finished {
				return nil
			}
			if !probes.CanBake(&r.frame) {
				return errors.New("the frame's exposure leaves no light to bake")
			}
			if err := r.stage.Resources.Settle(); err != nil {
				return err
			}
			r.frame.Views = r.frame.Views[:0]
			drawn, err := r.passes.Draw(&r.frame)
			if lost++; drawn {
				lost = 0
			}
			return err
		})
		if err != nil || finished {
			return err
		}
	}
	return wrap(ErrNoPicture)
}
