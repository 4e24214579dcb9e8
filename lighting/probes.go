package lighting

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/plateau/plateau/internal/affine"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/probefile"
	"github.com/plateau/plateau/internal/scene"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// ErrInvalid is matched by the error for a saved bake that is damaged, cut short, of a later version or of another kind.
// It is the same value as in packages tex and model.
var ErrInvalid = tex.ErrInvalid

// BakeConfig says how probes are baked.
//
// A bake runs inside the renderer's next frames, by their sun, sky, lights and shadows, so hold those
// still until it ends. One record is baked in a frame, and reflection probes wait for the volumes.
// Blended surfaces, billboards and fog are not seen.
//
// Bakes share an atlas of about 4 MB, which counts in the scope of the record whose bake made it, until a
// Trim finds no bake running. A bake that its scope's budget has no room for fails with vkmem.ErrBudget.
type BakeConfig struct {
	// Mask chooses the actors, layers and lights that the bake sees, as a view's does. Leave out what moves.
	Mask uint32
	// Bounces is how often a volume's probes are drawn, up to 64. 0 means 6. A reflection probe is drawn once.
	Bounces int
	// ProbesPerFrame is the budget of a frame, in which each probe is six small views. 0 means 8. A frame
	// has room for 128, and in the last bounce for 32.
	ProbesPerFrame int
}

const usualBounces, mostBounces, usualProbesPerFrame = 6, 64, 8

// A probe is a handle to either kind of record.
type probe struct {
	ledger.Handle
	kind probefile.Kind
}

type sealedProbe = seal.Box[ledger.Handle]

// newProbe makes a record whose box is measured from the current origin.
func newProbe(scope vkmem.Scope, name string, layout probefile.Layout, box affine.Box) (sealedProbe, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		if err := headerOf(s, layout, box).Check(); err != nil {
			return ledger.Handle{}, err
		}
		return s.Scene.NewProbe(seal.Open(scope), name, layout, box, nil)
	})
	if err != nil {
		return sealedProbe{}, fmt.Errorf("lighting: %v %q: %w", layout.Kind, name, err)
	}
	return seal.Put(h), nil
}

func headerOf(s *stage.Stage, layout probefile.Layout, box affine.Box) *probefile.Header {
	h := &probefile.Header{Layout: layout, Size: box.Max.Sub(box.Min)}
	for i := range h.Min {
		h.Min[i] = float64(box.Min[i]) + s.Scene.Origin[i]
		// Moving a box can round its size to just below a centre on its side.
		h.Centre[i] = min(h.Centre[i], h.Size[i])
	}
	return h
}

func loadProbe(scope vkmem.Scope, fsys fs.FS, name string, kind probefile.Kind) (sealedProbe, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		if fsys == nil {
			return ledger.Handle{}, errors.New("the file system is nil")
		}
		file, err := fsys.Open(name)
		if err != nil {
			return ledger.Handle{}, err
		}
		defer file.Close()
		header, data, err := probefile.Read(file, kind)
		if err != nil {
			return ledger.Handle{}, fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		var box affine.Box
		for i := range box.Min {
			box.Min[i] = float32(header.Min[i] - s.Scene.Origin[i])
		}
		box.Max = box.Min.Add(header.Size)
		if err := headerOf(s, header.Layout, box).Check(); err != nil {
			return ledger.Handle{}, fmt.Errorf("it is too far from the origin: %w", err)
		}
		return s.Scene.NewProbe(seal.Open(scope), name, header.Layout, box, data)
	})
	if err != nil {
		return sealedProbe{}, fmt.Errorf("lighting: %v %q: %w", kind, name, err)
	}
	return seal.Put(h), nil
}

func (p probe) change(change func(s *stage.Stage, record *scene.Probe) error) error {
	err := stage.Change(p.Handle, func(s *stage.Stage, slot uint32) error {
		return change(s, &s.Scene.Probes.Table(p.kind).Items[slot])
	})
	if err != nil {
		return fmt.Errorf("lighting: %s: %w", p.Describe(p.kind.String()), err)
	}
	return nil
}

// bake starts to bake the probes that light a region, or all of them for nil.
func (p probe) bake(region *affine.Box, config BakeConfig) error {
	return p.change(func(s *stage.Stage, record *scene.Probe) error {
		if config.Bounces < 0 || config.Bounces > mostBounces || config.ProbesPerFrame < 0 {
			return fmt.Errorf("a bake cannot have %d bounces and %d probes a frame", config.Bounces, config.ProbesPerFrame)
		}
		bake := scene.Bake{Passes: 1, Mask: cmp.Or(config.Mask, scene.DefaultMask), ProbesAFrame: cmp.Or(config.ProbesPerFrame, usualProbesPerFrame)}
		if p.kind == probefile.Volume {
			bake.Passes = cmp.Or(config.Bounces, usualBounces)
		}
		for i, step := range record.Step() {
			count := float32(record.Counts[i])
			if bake.To[i] = int(count); region == nil {
				continue
			}
			if !affine.Finite(region.Min) || !affine.Finite(region.Max) || region.Min[i] > region.Max[i] {
				return fmt.Errorf("the region from %v to %v is not a box", region.Min, region.Max)
			}
			if record.Baked {
				cell := func(x, margin float32) int { return int(min(max((x-record.Box.Min[i])/step+margin, 0), count)) }
				bake.From[i], bake.To[i] = cell(region.Min[i], -0.5), cell(region.Max[i], 1.5)
			}
		}
		if bake.Count() == 0 {
			return nil
		}
		for i := 0; record.Bake.Running() && i < len(bake.From); i++ {
			bake.From[i], bake.To[i] = min(bake.From[i], record.Bake.From[i]), max(bake.To[i], record.Bake.To[i])
		}
		return s.Scene.StartBake(record, bake)
	})
}

func (p probe) record() *scene.Probe {
	if s, slot := stage.Find(p.Handle); s != nil {
		return &s.Scene.Probes.Table(p.kind).Items[slot]
	}
	return nil
}

func (p probe) progress() float32 {
	switch record := p.record(); {
	case record == nil:
	case record.Bake.Running():
		b := &record.Bake
		return float32(b.Pass*b.Count()+b.Next) / float32(b.Passes*b.Count())
	case record.Baked:
		return 1
	}
	return 0
}

func (p probe) move(by mgl32.Vec3) {
	if record := p.record(); record != nil && affine.Finite(by) {
		record.Move(by)
	}
}

func (p probe) save(w io.Writer) error {
	var (
		header *probefile.Header
		data   []byte
	)
	err := p.change(func(s *stage.Stage, record *scene.Probe) (err error) {
		if !record.Baked || record.Bake.Running() {
			return errors.New("it cannot be saved before its bake has finished")
		}
		header = headerOf(s, record.Layout, record.Box)
		data, err = s.Scene.ReadProbe(record)
		return err
	})
	if err != nil {
		return err
	}
	if err := probefile.Write(w, header, data); err != nil {
		return fmt.Errorf("lighting: saving %s: %w", p.Describe(p.kind.String()), err)
	}
	return nil
}
