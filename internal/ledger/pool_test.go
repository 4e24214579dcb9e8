package ledger

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
)

func TestFreshPoolCountsUpAndAFullOneSaysSo(t *testing.T) {
	w := openWorld(t, Options{})
	for want := range uint32(100) {
		if h := handle(w.textures.Create(w.Root(), "t")); h.slot != want {
			t.Fatalf("got slot %d, want %d", h.slot, want)
		}
	}
	_, _, err := w.textures.Create(w.Root(), "t")
	wantError(t, err, ErrPoolFull, "texture", "100")
}

func TestPoolDoublesAndThenGrowsByAnEighth(t *testing.T) {
	w := openWorld(t, Options{})
	var sizes []int
	refused := errors.New("refused")
	chunks := must(w.Open(Chunk, TableConfig{Initial: 4096, Resize: func(n int) error {
		if n > 20000 {
			return refused
		}
		sizes = append(sizes, n)
		return nil
	}}))
	var err error
	for err == nil {
		_, _, err = chunks.Create(w.Root(), "")
	}
	wantError(t, err, refused)
	if want := []int{4096, 8192, 16384, 18432}; !slices.Equal(sizes, want) || chunks.Live() != 18432 || len(chunks.records) != 18432 {
		t.Errorf("sizes %v with %d live, want %v", sizes, chunks.Live(), want)
	}
}

func TestStaleHandleStaysStaleAcrossTrim(t *testing.T) {
	w := openWorld(t, Options{})
	var old []Handle
	for range 3 {
		level := w.Root().NewScope("level")
		before := len(old)
		for range 50 {
			old = append(old, handle(w.textures.Create(level, "t")))
		}
		if slices.ContainsFunc(old[:before], Handle.Valid) {
			t.Fatal("a stale handle revived")
		}
		level.Release()
		if err := w.Ledger.Trim(); err != nil || len(w.textures.records) != 4 {
			t.Fatalf("Trim gave %v and left %d slots, want 4", err, len(w.textures.records))
		}
	}
	if w.trims != 3 {
		t.Errorf("the host was trimmed %d times, want 3", w.trims)
	}
}

func TestUnpooledReusesAFreedSlotLast(t *testing.T) {
	w := openWorld(t, Options{Unpooled: true})
	if len(w.actors.records) != 0 {
		t.Errorf("pre-filled %d actors", len(w.actors.records))
	}
	for i := range uint32(2 * firstGrowth) {
		h := handle(w.textures.Create(w.Root(), "t"))
		if h.slot != i%firstGrowth {
			t.Fatalf("texture %d got slot %d", i, h.slot)
		}
		h.Release()
	}
}

func TestAnActorCosts28Bytes(t *testing.T) {
	w := openWorld(t, Options{Track: true})
	w.actor(w.Root(), w.model(w.Root(), "fox"))
	if size := reflect.TypeFor[record]().Size() + 4; size > 28 || w.actors.details != nil {
		t.Errorf("a record takes %d B, with %d details", size, len(w.actors.details))
	}
}

func TestSteadyCreationAllocatesNothing(t *testing.T) {
	for _, o := range []Options{{}, {Track: true, Debug: true}} {
		w := openWorld(t, o)
		round := func() {
			level := w.Root().NewScope("level")
			w.actor(level, must(w.model(level, "fox").Retain(level)))
			level.SetHidden(true)
			level.Release()
		}
		alloctest.None(t, 1, 100, round)
	}
}

func BenchmarkCreateAndRelease(b *testing.B) {
	for _, track := range []bool{false, true} {
		b.Run(fmt.Sprint("track=", track), func(b *testing.B) {
			w := openWorld(b, Options{Track: track})
			fox := w.model(w.Root(), "fox")
			b.ReportAllocs()
			for b.Loop() {
				w.actor(w.Root(), fox).Release()
			}
		})
	}
}
