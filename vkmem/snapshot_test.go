package vkmem

import (
	"testing"

	"github.com/plateau/plateau/internal/alloctest"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/ledger/ledgertest"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/vk"
)

// stocked is a renderer with one texture, and 24 B of device memory that nothing explains.
func stocked(t testing.TB) (*ledgertest.Host, Scope) {
	h := ledgertest.New(t, ledger.Options{Track: true})
	h.Make(ledger.Texture, h.Ledger.Root(), "bark", 1000)
	h.Set(func(d *meter.Device) {
		d.ReservedBytes, d.UsedBytes, d.SpareBytes, d.HolderBytes[meter.Textures] = 4096, 1024, 3072, 1000
		d.Objects[vk.KindImage] = vk.ObjectCount{Live: 1, Created: 5}
		d.BySize[10].Allocations = 1
		d.Callbacks.LiveBytes, d.Callbacks.ByScope[1] = 300, 300
	})
	return h, Scope{seal.Put(h.Ledger.Root())}
}

func TestProcessSnapshotSumsOpenRenderersAndAScopesCoversItsOwn(t *testing.T) {
	first, root := stocked(t)
	second, _ := stocked(t)
	var all, own Snapshot
	ReadSnapshot(&all)
	root.ReadSnapshot(&own)
	for n, s := range map[int64]*Snapshot{1: &own, 2: &all} {
		want := Holders{Textures: n * 1000, Spare: n * 3072, Other: n * 24}
		if s.Renderers != int(n) || s.Records.Textures.Live != n || s.Records.Total.Live != 2*n || s.LiveObjects() != n ||
			s.Callbacks.LiveBytes != n*300 || s.Device.Holders != want || s.Device.BySize[10] != (SizeClass{1024, n, 0}) {
			t.Errorf("for %d renderers:\n%s", n, s)
		}
	}

	second.Set(func(d *meter.Device) { d.HasCallbacks = false })
	_ = first.Ledger.Close()
	ReadSnapshot(&all)
	root.ReadSnapshot(&own)
	if all.Renderers != 1 || all.Callbacks != (Callbacks{}) || own.Records.Total.Live != 0 || own.Records.Textures.Retired != 1 {
		t.Errorf("after Close:\n%s\n%s", all, own)
	}
}

func TestReadingFiguresAllocatesNothing(t *testing.T) {
	_, root := stocked(t)
	var s Snapshot
	alloctest.None(t, 1, 20, func() { ReadSnapshot(&s); root.ReadSnapshot(&s); HeapBytes() })
}

func BenchmarkReadSnapshot(b *testing.B) {
	stocked(b)
	var s Snapshot
	b.ReportAllocs()
	for b.Loop() {
		ReadSnapshot(&s)
	}
}
