package ledger

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/meter"
)

// A world is a ledger with models that have a mesh, and actors that use them.
type world struct {
	*Ledger
	textures, meshes, models, actors *Table

	meshOf, modelOf []uint32
	hidden          []bool // by actor slot
	freed           []Kind
	polls, trims    int
}

const (
	actorBytes = 64
	meshBytes  = 1000
)

func (*world) VisitBlocks(meter.BlockVisitor) {}
func (*world) ReadMeters(*meter.Device)       {}
func (w *world) Poll()                        { w.polls++ }
func (*world) PendingBytes(Handle) int64      { return 0 }
func (w *world) Trim() error                  { w.trims++; return nil }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func handle(h Handle, _ uint32, err error) Handle { return must(h, err) }

func newWorld(o Options) *world {
	w := &world{freed: make([]Kind, 0, 16)}
	w.Ledger = New(w, o)
	note := func(k Kind) {
		if len(w.freed) < cap(w.freed) {
			w.freed = append(w.freed, k)
		}
	}
	w.textures = must(w.Open(Texture, TableConfig{Initial: 4, Limit: 100}))
	w.meshes = must(w.Open(Mesh, TableConfig{Free: func(uint32) { note(Mesh) }}))
	w.models = must(w.Open(Model, TableConfig{
		Resize: func(n int) error { w.meshOf = resized(w.meshOf, n); return nil },
		Free:   func(slot uint32) { note(Model); w.meshes.Drop(w.meshOf[slot]) },
	}))
	w.actors = must(w.Open(Actor, TableConfig{
		Initial: 16, FixedBytes: actorBytes,
		Resize: func(n int) error { w.modelOf, w.hidden = resized(w.modelOf, n), resized(w.hidden, n); return nil },
		Free:   func(slot uint32) { note(Actor); w.models.Drop(w.modelOf[slot]) },
		Hide:   func(slot uint32, hidden bool) { w.hidden[slot] = hidden },
	}))
	return w
}

func openWorld(t testing.TB, o Options) *world {
	w := newWorld(o)
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func (w *world) model(scope Handle, name string) Handle {
	h := handle(w.models.Create(scope, name))
	w.meshOf[h.slot] = must(w.meshes.CreatePart(w.models, h.slot, ""))
	if err := w.meshes.Charge(w.meshOf[h.slot], meshBytes); err != nil {
		panic(err)
	}
	return h
}

func (w *world) actor(scope, model Handle) Handle {
	m := must(w.models.Resolve(model))
	h := handle(w.actors.CreateLike(scope, w.models, m))
	w.models.Hold(m)
	w.modelOf[h.slot], w.hidden[h.slot] = m, w.actors.Hidden(h.slot)
	return h
}

func wantError(t *testing.T, err, cause error, texts ...string) {
	t.Helper()
	if !errors.Is(err, cause) {
		t.Fatalf("got %v, want %v", err, cause)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%q lacks %q", err, text)
		}
	}
}

func TestCloseFreesUsersFirstAndListsWhatWasNeverReleased(t *testing.T) {
	w := newWorld(Options{Track: true})
	level := w.Root().NewScope("valley")
	fox := w.model(level, "fox")
	calf := w.actor(level, fox)
	wantError(t, w.Close(), ErrLeaked, `scope "valley" in "root"`, `actor "fox" in "valley" made at internal/ledger/ledger_test.go:`)
	if want := []Kind{Actor, Model, Mesh}; !slices.Equal(w.freed, want) {
		t.Errorf("freed %v, want %v", w.freed, want)
	}
	wantError(t, calf.Err(), ErrClosed)
	wantError(t, calf.Err(), ErrStale)
	_, _, err := w.textures.Create(w.Root(), "late")
	wantError(t, err, ErrClosed)
	calf.Release()
	if err := w.Close(); err != nil || slices.Contains(All(), w.Ledger) || w.actors.Live() != 0 {
		t.Errorf("second Close gave %v, with %d actors live and %d ledgers open", err, w.actors.Live(), len(All()))
	}
}

func TestCloseReportsAReferenceThatNobodyDropped(t *testing.T) {
	w := newWorld(Options{})
	fox := w.model(w.Root(), "fox")
	w.models.Hold(fox.slot)
	fox.Release()
	wantError(t, w.Close(), ErrLeaked, `model "fox" kept alive`)
	if want := []Kind{Model, Mesh}; !slices.Equal(w.freed, want) {
		t.Errorf("freed %v, want %v", w.freed, want)
	}
}

func TestCloseCapsItsList(t *testing.T) {
	w := newWorld(Options{})
	for i := range leaksListed + 7 {
		handle(w.textures.Create(w.Root(), strings.Repeat("t", i)))
	}
	wantError(t, w.Close(), ErrLeaked, "and 7 more", "Config.Track")
}

func TestTheChosenAllocationFailsOnceAsOutOfMemory(t *testing.T) {
	w := openWorld(t, Options{})
	w.FailAllocation(2)
	handle(w.textures.Create(w.Root(), "first"))
	level := w.Root().NewScope("valley")
	_, _, err := w.textures.Create(level, "second")
	wantError(t, err, meter.ErrOutOfMemory, `scope "valley"`)
	handle(w.textures.Create(w.Root(), "third"))
}

func TestFiguresCanBeReadWhileTheLedgerIsDriven(t *testing.T) {
	w := newWorld(Options{Track: true})
	done := make(chan struct{})
	go func() {
		defer close(done)
		var f Figures
		for !w.Closed() {
			w.ReadFigures(&f)
			if c := f.Records[Actor]; c.Created-c.Retired != c.Live {
				t.Errorf("torn figures: %+v", c)
			}
			w.Groups()
			w.Root().DeviceBytes()
		}
	}()
	for i := range 200 {
		level := w.Root().NewScope("level")
		fox := must(w.model(level, "fox").Retain(level))
		for range i {
			w.actor(level, fox)
		}
		level.SetHidden(true)
		level.Release()
		if err := w.Ledger.Trim(); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Error(err)
	}
	<-done
}
