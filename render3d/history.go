package render3d

import (
	"errors"
	"fmt"
	"log/slog"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/render/frame"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/vkmem"
)

// A History is a handle to what one view keeps from frame to frame, for temporal anti-aliasing,
// automatic exposure and motion vectors. The zero History refers to nothing.
//
// Its memory counts in its scope. It is taken when a frame first needs it, follows the view's size,
// and is given back when the view is drawn without the effect that needed it.
type History struct{ sealedHistory }

type sealedHistory = seal.Box[ledger.Handle]

// NewHistory makes an empty history, for [View.History] or [Frame.History].
func NewHistory(scope vkmem.Scope, name string) (History, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		h, _, err := s.Resources.Histories.Create(seal.Open(scope), name)
		return h, err
	})
	if err != nil {
		return History{}, fmt.Errorf("render3d: history %q: %w", name, err)
	}
	return History{seal.Put(h)}, nil
}

// Cut says that the view's next frame has nothing to do with its last, as after a cut to another camera.
// That frame has no motion, blends with nothing, and is exposed at once.
func (h History) Cut() {
	if s, slot := stage.Find(seal.Open(h)); s != nil {
		s.Resources.Histories.Items[slot].Cut()
	}
}

// Valid reports whether the handle has been made and not yet released.
func (h History) Valid() bool { return seal.Open(h).Valid() }

// String gives the kind and name, as in `history "player"`. It is safe on any handle and goroutine.
func (h History) String() string { return seal.Open(h).Describe("history") }

// LogValue makes package slog log the text of String.
func (h History) LogValue() slog.Value { return slog.StringValue(h.String()) }

// Release invalidates the handle. The history is freed once no frame in flight uses it. Releasing a
// zero or stale History does nothing.
func (h History) Release() { seal.Open(h).Release() }

// translateHistory gives a view its history, once it has its look.
func (r *Renderer) translateHistory(h History, view *frame.View) (err error) {
	if view.History, err = table.RefOf(r.stage.Resources.Histories.Table, seal.Open(h)); err != nil {
		return err
	}
	if view.History == 0 && (view.Look.TemporalAA || view.Look.AutoExposure != frame.AutoExposure{}) {
		return errors.New("temporal anti-aliasing and automatic exposure need a History, and the view has none")
	}
	if view.History == 0 && view.WantsMotion {
		return errors.New("a pass that reads motion needs a History, and the view has none")
	}
	for i := 0; view.History != 0 && i < len(r.frame.Views); i++ {
		if r.frame.Views[i].History == view.History {
			return fmt.Errorf("%v is also an earlier view's, and each needs its own", h)
		}
	}
	return nil
}
