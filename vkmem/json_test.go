package vkmem

import (
	"encoding/json"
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
