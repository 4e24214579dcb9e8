package vkmem

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/procmem"
	"github.com/plateau/plateau/internal/wholefile"
)

// An Inventory is a [Snapshot] with what is too slow to read in every frame: the live records, the blocks, the
// operating system's meters, and what holds the Go heap, goroutines, files and mappings.
// The command "plateau diff" compares two that were saved.
//
// With encoding/json it is a snapshot with one more key, "inventory", so it also opens as a Snapshot.
// A plain snapshot opens as an Inventory whose lists are nil and whose own meters are unavailable.
type Inventory struct {
	Snapshot Snapshot `json:"-"`

	MappedBytes Reading `json:"mapped_bytes"`
	Files       Reading `json:"files"`
	Threads     Reading `json:"threads"`
	Goroutines  Reading `json:"goroutines"`

	// Records have their lines if the renderer's Config.Track was set, or [Watch] was running, when they were made.
	Records []Record `json:"records"`
	// Sources are in order of meter, and the largest first.
	Sources []Source `json:"sources"`
	// Blocks is the map of device memory. It is nil in a file that was saved without one.
	Blocks []Block `json:"blocks"`
}

// A Source is one place's part of a meter.
type Source struct {
	// Meter is "go_bytes", "goroutines", "files" or "mapped_bytes".
	Meter string `json:"meter"`
	// What names the function that allocated or ran the go statement, or else the file's path.
	What string `json:"what"`
	// Site is the line, as in "herd.go:41", or "" for a file.
	Site string `json:"site"`
	// Amount is exact, except for "go_bytes", where it is estimated from the runtime's sampled heap profile.
	Amount int64 `json:"amount"`
}

// ReadInventory takes an inventory of the process and its open renderers. It is safe from any
// goroutine. It collects garbage first, so that the Go heap's figures are current, and is too slow for a frame.
func ReadInventory() *Inventory {
	// The first collection only moves what sync.Pools hold to their victim caches.
	runtime.GC()
	runtime.GC()
	var v Inventory
	v.readMeters()
	v.Records, v.Blocks, v.Sources = Records(), Blocks(), []Source{}
	for key, p := range processParts() {
		v.Sources = append(v.Sources, Source{key.meter, key.what, key.site, p.amount})
	}
	slices.SortFunc(v.Sources, func(a, b Source) int {
		return cmp.Or(strings.Compare(a.Meter, b.Meter), cmp.Compare(b.Amount, a.Amount), strings.Compare(a.What, b.What), strings.Compare(a.Site, b.Site))
	})
	return &v
}

func (v *Inventory) readMeters() {
	ReadSnapshot(&v.Snapshot)
	threads, _, ok := procmem.Threads()
	v.MappedBytes, v.Files, v.Threads = reading(procmem.MappedBytes()), reading(procmem.OpenFiles()), reading(threads, ok)
	v.Goroutines = Reading{int64(runtime.NumGoroutine()), true}
}

// Save writes the inventory to a file as JSON, indented so that a committed baseline can be reviewed.
// If it fails, an earlier file is left whole.
func (v *Inventory) Save(file string) error {
	data, err := json.MarshalIndent(v, "", "\t")
	if err == nil {
		err = wholefile.Write(file, append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("vkmem: saving an inventory: %w", err)
	}
	return nil
}

// inventoryVersion changes when a field under the key "inventory" changes its meaning or is removed.
const inventoryVersion = 1

// plainInventory has the same fields and no methods, which ends the recursion.
type plainInventory Inventory

type savedInventory struct {
	Version int `json:"version"`
	plainInventory
}

// MarshalJSON writes the snapshot's keys, and the rest under "inventory" with a version of its own.
func (v Inventory) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		savedSnapshot
		Inventory savedInventory `json:"inventory"`
	}{savedSnapshot{snapshotVersion, plainSnapshot(v.Snapshot)}, savedInventory{inventoryVersion, plainInventory(v)}})
}

// UnmarshalJSON loads an inventory or a plain snapshot. It refuses a version that it does not know, and leaves v alone.
func (v *Inventory) UnmarshalJSON(data []byte) error {
	var snapshot Snapshot
	if err := snapshot.UnmarshalJSON(data); err != nil {
		return err
	}
	var saved struct {
		Records   json.RawMessage `json:"records"`
		Inventory savedInventory  `json:"inventory"`
	}
	saved.Inventory.Version = inventoryVersion // a plain snapshot has none
	switch err := json.Unmarshal(data, &saved); {
	case err != nil:
		return fmt.Errorf("vkmem: inventory: %w", err)
	case saved.Records == nil:
		return errors.New(`vkmem: the JSON is not a snapshot, since it has no "records"`)
	case saved.Inventory.Version != inventoryVersion:
		return fmt.Errorf("vkmem: inventory has version %d, and only version %d can be read", saved.Inventory.Version, inventoryVersion)
	}
	*v = Inventory(saved.Inventory.plainInventory)
	v.Snapshot = snapshot
	return nil
}
