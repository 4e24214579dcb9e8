package vkmem

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plateau/plateau/internal/meter"
)

func TestSnapshotSurvivesJSONAndUnavailableIsNull(t *testing.T) {
	h, root := stocked(t)
	for _, callbacks := range []bool{true, false} {
		h.Set(func(d *meter.Device) { d.HasCallbacks = callbacks })
		var saved, loaded Snapshot
		root.ReadSnapshot(&saved)
		saved.Time = time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
		data, err := json.Marshal(saved)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(data, &loaded); err != nil || loaded != saved {
			t.Errorf("got %v and\n%s\nwant\n%s", err, loaded, saved)
		}
		if text := string(data); !strings.Contains(text, `"driver_used_bytes":null`) || strings.Contains(text, `"callbacks":null`) == callbacks {
			t.Errorf("callbacks %v: %s", callbacks, text)
		}
	}
}

func TestSnapshotOfAnotherVersionIsRefused(t *testing.T) {
	for _, text := range []string{`{"version":2}`, `{}`, `{"version":1,"c_heap_bytes":"many"}`} {
		s := Snapshot{Renderers: 7}
		if err := json.Unmarshal([]byte(text), &s); err == nil || s.Renderers != 7 {
			t.Errorf("%s gave %v, and %d renderers", text, err, s.Renderers)
		}
	}
}

// leaves lists each plain value in a JSON document with its path.
func leaves(path string, data json.RawMessage) (lines []string) {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	if json.Unmarshal(data, &object) != nil && json.Unmarshal(data, &array) != nil || string(data) == null {
		return []string{path + " = " + string(data)}
	}
	for key, value := range object {
		lines = append(lines, leaves(path+"."+key, value)...)
	}
	for i, value := range array {
		lines = append(lines, leaves(fmt.Sprintf("%s[%d]", path, i), value)...)
	}
	return lines
}

// The file is what a game saved with version 1. It is never to be regenerated.
func TestASavedSnapshotOfVersion1OpensWhole(t *testing.T) {
	saved, err := os.ReadFile("testdata/snapshot-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	var s Snapshot
	if err := json.Unmarshal(saved, &s); err != nil {
		t.Fatal(err)
	}
	if s.Records.Actors != (RecordCount{Live: 6, Capacity: 512, Peak: 7, Created: 7, Retired: 1}) || s.Device.Holders.Meshes != 11056 ||
		s.CHeapBytes != (Reading{119630448, true}) || s.Device.DriverUsedBytes.Available || !s.Callbacks.Available {
		t.Errorf("it opens as\n%s", s)
	}
	wantWhole(t, s, saved)
}

// wantWhole requires that what was opened from a file still has each of the file's values, under the same key.
func wantWhole(t *testing.T, opened json.Marshaler, saved []byte) {
	t.Helper()
	again, err := json.Marshal(opened)
	if err != nil {
		t.Fatal(err)
	}
	kept := leaves("", again)
	for _, line := range leaves("", saved) {
		if !slices.Contains(kept, line) && !strings.HasSuffix(line, ".version = 1") {
			t.Errorf("%s is lost", line)
		}
	}
}
