package vkmem

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func openSaved[T Inventory | Snapshot](t *testing.T, file string) (v T, data []byte) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &v)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v, data
}

func TestASavedInventoryNamesItsPartsAndOpensAsASnapshot(t *testing.T) {
	stocked(t)
	block, blockSite := make([]byte, 16<<20), here()
	goSite := func(done <-chan struct{}) string { go func() { <-done }(); return here() }(t.Context().Done())
	saved := ReadInventory()
	runtime.KeepAlive(block)
	file := filepath.Join(t.TempDir(), "level.json")
	if err := saved.Save(file); err != nil {
		t.Fatal(err)
	}
	loaded, _ := openSaved[Inventory](t, file)
	plain, _ := openSaved[Snapshot](t, file)
	saved.Snapshot.Time, plain.Time = loaded.Snapshot.Time, loaded.Snapshot.Time
	if !reflect.DeepEqual(*saved, loaded) || plain != saved.Snapshot {
		t.Errorf("saved %+v, and loaded %+v", saved, loaded)
	}
	has := func(meter, site string, amount int64) bool {
		return slices.ContainsFunc(loaded.Sources, func(s Source) bool { return s.Meter == meter && s.Site == site && s.Amount == amount })
	}
	if !has("go_bytes", blockSite, 16<<20) || !has("goroutines", goSite, 1) || plain.GoLiveBytes < 16<<20 {
		t.Errorf("with %d B alive, the sources are %+v", plain.GoLiveBytes, loaded.Sources)
	}
	if r := loaded.Records; len(r) != 1 || r[0].Name != "bark" || !strings.Contains(r[0].Site, "snapshot_test.go:") {
		t.Errorf("the records are %+v", r)
	}
	if err := saved.Save(filepath.Join(file, "beneath")); err == nil || !strings.Contains(err.Error(), "beneath") {
		t.Errorf("saving beneath a file gave %v", err)
	}
}

func TestASnapshotOfVersion1OpensAsAnInventoryWithoutItsMeters(t *testing.T) {
	v, _ := openSaved[Inventory](t, "testdata/snapshot-v1.json")
	if v.Snapshot.Records.Actors.Live != 6 || !reflect.DeepEqual(v, Inventory{Snapshot: v.Snapshot}) {
		t.Errorf("it opens as %+v", v)
	}
}

// The file is what a game saved with version 1 of the inventory. It is never to be regenerated.
func TestASavedInventoryOfVersion1OpensWhole(t *testing.T) {
	v, saved := openSaved[Inventory](t, "testdata/inventory-v1.json")
	calves := slices.IndexFunc(v.Records, func(r Record) bool { return r.Kind == "actor" })
	if calves < 0 || v.Records[calves].Count != 3 || v.Records[calves].Site == "" || !v.Files.Available || len(v.Sources) == 0 {
		t.Errorf("it opens as %+v", v)
	}
	wantWhole(t, v, saved)
}

// The file has blocks, and every key that was released with them. Its numbers all differ, and its flags are all set.
// It is never to be regenerated.
func TestASavedInventoryWithEveryKeyOpensWhole(t *testing.T) {
	v, saved := openSaved[Inventory](t, "testdata/inventory-v1-full.json")
	if len(v.Blocks) != 2 || v.Blocks[1].Kind != "buffers" || len(v.Blocks[1].Ranges) != 2 || v.Blocks[1].PinnedBy.Name != "calf" {
		t.Errorf("its blocks are %+v", v.Blocks)
	}
	wantWhole(t, v, saved)
	if plain, _ := openSaved[Snapshot](t, "testdata/inventory-v1-full.json"); plain != v.Snapshot {
		t.Errorf("as a snapshot it opens as\n%s", plain)
	}
}

func TestWhatIsNoInventoryIsRefused(t *testing.T) {
	for _, text := range []string{`null`, `[]`, `{"version":1}`, `{"version":2,"records":{}}`,
		`{"version":1,"records":{},"inventory":{"version":2}}`, `{"version":1,"records":{},"inventory":{"version":1,"files":"many"}}`} {
		v := Inventory{Files: Reading{7, true}}
		if err := json.Unmarshal([]byte(text), &v); err == nil || v.Files.Value != 7 {
			t.Errorf("%s gave %v, and %v files", text, err, v.Files)
		}
	}
}
