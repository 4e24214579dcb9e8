// Package ledgertest provides a fake renderer, so that accounting can be tested
// without a driver.
package ledgertest

import (
	"sync"
	"testing"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
)

// A Host is a ledger with every table open, and device meters that read what a test sets.
type Host struct {
	Ledger  *ledger.Ledger
	Tables  [ledger.KindCount]*ledger.Table
	Pending int64 // what PendingBytes gives
	Pin     meter.Range

	t      testing.TB
	mu     sync.Mutex
	device meter.Device
}

// New makes a Host that is closed when the test ends.
func New(t testing.TB, o ledger.Options) *Host {
	h := &Host{t: t}
	h.device.HasCallbacks = true
	h.Ledger = ledger.New(h, o)
	t.Cleanup(func() { _ = h.Ledger.Close() }) // tests leak on purpose
	for k := ledger.Scope + 1; k < ledger.KindCount; k++ {
		var err error
		if h.Tables[k], err = h.Ledger.Open(k, ledger.TableConfig{Initial: 8}); err != nil {
			t.Fatal(err)
		}
	}
	return h
}

// Make creates a record and charges it, or fails the test.
func (h *Host) Make(k ledger.Kind, scope ledger.Handle, name string, deviceBytes int64) ledger.Handle {
	made, slot, err := h.Tables[k].Create(scope, name)
	if err == nil {
		err = h.Tables[k].Charge(slot, deviceBytes)
	}
	if err != nil {
		h.t.Fatal(err)
	}
	return made
}

// Set changes the device's meters.
func (h *Host) Set(change func(*meter.Device)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change(&h.device)
}

// ReadMeters implements ledger.Host.
func (h *Host) ReadMeters(d *meter.Device) {
	h.mu.Lock()
	defer h.mu.Unlock()
	*d = h.device
}

// VisitBlocks implements ledger.Host. It gives one block, of which Pin has a part, or none while Pin is zero.
func (h *Host) VisitBlocks(v meter.BlockVisitor) {
	if r := h.Pin; r.Bytes > 0 {
		v.VisitRange(r)
		v.VisitBlock(meter.Block{Kind: "images", Bytes: r.Offset + r.Bytes, UsedBytes: r.Bytes, LargestFreeBytes: r.Offset, Pin: r})
	}
}

// Poll implements ledger.Host.
func (h *Host) Poll() {}

// PendingBytes implements ledger.Host.
func (h *Host) PendingBytes(ledger.Handle) int64 { return h.Pending }

// Trim implements ledger.Host.
func (h *Host) Trim() error { return nil }
