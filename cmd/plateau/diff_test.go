package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	rt "github.com/plateau/plateau/internal/rendertest"
	"github.com/plateau/plateau/vkmem"
)

// savePair writes before.json and after.json into a new current folder. They come from two builds, whose lines differ.
func savePair(t *testing.T) (before, after vkmem.Inventory) {
	t.Chdir(t.TempDir())
	before = vkmem.Inventory{Files: vkmem.Reading{Available: true}, Records: []vkmem.Record{
		{Kind: "actor", Name: "calf", Scope: "valley", Site: "herd.go:26", Count: 5},
		{Kind: "mesh", Name: "rock", Site: "level.go:9", Count: 1},
		{Kind: "mesh", Name: "rock", Site: "level.go:40", Count: 2},
		{Kind: "mesh", Name: "gone", Site: "level.go:50", Count: 1},
	}}
	s := &before.Snapshot
	s.Records.Total.Live, s.Records.Actors.Live, s.Device.UsedBytes, s.Device.ReservedBytes, s.GoLiveBytes = 1000, 5, 100, 10000, 900
	after = vkmem.Inventory{Snapshot: *s, Files: vkmem.Reading{Value: 2, Available: true}, Records: []vkmem.Record{
		{Kind: "actor", Name: "calf", Scope: "valley", Site: "herd.go:28", Count: 12},
		{Kind: "mesh", Name: "rock", Site: "level.go:11", Count: 1},
		{Kind: "mesh", Name: "rock", Site: "level.go:42", Count: 2},
		{Kind: "texture", Name: "écorce", Site: "tree.go:7", Count: 1, DeviceBytes: 50},
	}, Sources: []vkmem.Source{{Meter: "files", What: `file "save"`, Amount: 2}}}
	s = &after.Snapshot
	s.Records.Total.Live, s.Records.Actors.Live, s.Device.UsedBytes, s.Device.ReservedBytes, s.GoLiveBytes = 1007, 12, 150, 11000, 800
	rt.Check(t, before.Save("before.json"))
	rt.Check(t, after.Save("after.json"))
	return before, after
}

func TestDiffNamesWhatGrewLargestFirst(t *testing.T) {
	savePair(t)
	stdout, _ := wantExit(t, 1, "diff", "before.json", "after.json", "-json", "-limit", "records=6", "-limit", "files=2")
	var report diffReport
	rt.Check(t, json.Unmarshal([]byte(stdout), &report))
	meters := []change{
		{"device_bytes", "reserved", "", "", 10000, 11000, 1000}, {"device_bytes", "used", "", "", 100, 150, 50},
		{"records", "", "", "", 1000, 1007, 7}, {"files", "", "", "", 0, 2, 2}, {"go_bytes", "", "", "", 900, 800, -100},
	}
	parts := []change{
		{"device_bytes", `texture "écorce"`, "", "tree.go:7", 0, 50, 50}, {"records", `actor "calf"`, "valley", "herd.go:28", 5, 12, 7},
		{"files", `file "save"`, "", "", 0, 2, 2}, {"records", `texture "écorce"`, "", "tree.go:7", 0, 1, 1},
		{"records", `mesh "gone"`, "", "level.go:50", 1, 0, -1},
	}
	if !slices.Equal(report.Meters, meters) || !slices.Equal(report.Parts, parts) || report.Pass || !report.Limits[0].Exceeded ||
		report.Limits[1].Exceeded || !slices.Contains(report.Unavailable, "threads") || strings.Count(stdout, "\n") != 1 {
		t.Errorf("it prints %s", stdout)
	}
	if text, _ := wantExit(t, 0, "diff", "before.json", "after.json"); !strings.Contains(text, `actor "calf" in "valley", made at herd.go:28`) {
		t.Errorf("it prints\n%s", text)
	}
}

func TestDiffLeavesOutWhatSamplingExplains(t *testing.T) {
	before, after := savePair(t)
	const sample = 512 << 10
	source := func(what string, samples int64) vkmem.Source {
		return vkmem.Source{Meter: "go_bytes", What: what, Amount: samples * sample}
	}
	before.Sources = []vkmem.Source{source("wanders", 20), source("released", 40)}
	after.Sources = []vkmem.Source{source("wanders", 25), source("new", 1), source("hidden", 40)}
	rt.Check(t, before.Save("before.json"))
	for totalGrowth, want := range map[int64][]string{0: {"hidden", "released"}, sample: {"hidden", "new", "released"}} {
		after.Snapshot.GoLiveBytes = before.Snapshot.GoLiveBytes + totalGrowth
		rt.Check(t, after.Save("after.json"))
		stdout, _ := wantExit(t, 0, "diff", "-json", "before.json", "after.json")
		var report diffReport
		rt.Check(t, json.Unmarshal([]byte(stdout), &report))
		var named []string
		for _, c := range report.Parts {
			if c.Meter == "go_bytes" {
				named = append(named, c.What)
			}
		}
		if !slices.Equal(named, want) {
			t.Errorf("with a growth of %d it names %q, want %q", totalGrowth, named, want)
		}
	}
}

func TestDiffJoinsTheManyFilesOfOneFolder(t *testing.T) {
	before, after := savePair(t)
	open := func(pattern string, from, to int) (files []vkmem.Source) {
		for n := from; n < to; n++ {
			files = append(files, vkmem.Source{Meter: "files", What: fmt.Sprintf("file %q", fmt.Sprintf(pattern, n)), Amount: 1})
		}
		return files
	}
	before.Sources = slices.Concat(open("/replays/%d", 0, 5), open("/logs/%d", 0, 4))
	after.Sources = slices.Concat(open("/replays/%d", 0, 30), open("/logs/%d", 4, 8), open(`C:\saves\%d`, 0, 4), open("/music/%d.ogg", 0, 1))
	rt.Check(t, before.Save("before.json"))
	rt.Check(t, after.Save("after.json"))
	stdout, _ := wantExit(t, 0, "diff", "-json", "before.json", "after.json")
	var report diffReport
	rt.Check(t, json.Unmarshal([]byte(stdout), &report))
	want := []change{
		{"files", `files in "/replays"`, "", "", 5, 30, 25}, {"files", `files in "C:\\saves"`, "", "", 0, 4, 4},
		{"files", `file "/music/0.ogg"`, "", "", 0, 1, 1},
	}
	if got := slices.DeleteFunc(report.Parts, func(c change) bool { return c.Meter != "files" }); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDiffSaysHowToGetTheLinesThatAreMissing(t *testing.T) {
	for name, c := range map[string]struct {
		edit   func(after *vkmem.Inventory)
		advice string
	}{
		"untracked": {func(v *vkmem.Inventory) { v.Records = []vkmem.Record{{Kind: "decal", Count: 9}} }, "Config.Track"},
		"plain":     {func(v *vkmem.Inventory) { v.Records = nil }, "ReadInventory"},
		"unsampled": {func(v *vkmem.Inventory) { v.Snapshot.GoLiveBytes += 1 << 20 }, "memprofilerate"},
		"named": {func(v *vkmem.Inventory) {
			v.Snapshot.GoLiveBytes += 1 << 20
			v.Sources = []vkmem.Source{{Meter: "go_bytes", What: "paths", Site: "herd.go:9", Amount: 1 << 20}}
		}, ""},
	} {
		_, after := savePair(t)
		c.edit(&after)
		rt.Check(t, after.Save("after.json"))
		stdout, _ := wantExit(t, 0, "diff", "before.json", "after.json")
		for _, advice := range []string{"Config.Track", "ReadInventory", "memprofilerate"} {
			if strings.Contains(stdout, advice) != (advice == c.advice) {
				t.Errorf("%s: want advice on %q alone; it prints\n%s", name, c.advice, stdout)
			}
		}
	}
}

func TestDiffHoldsEachMeterToItsLimit(t *testing.T) {
	savePair(t)
	for limit, want := range map[string]int{
		"records=7": 0, "records=6": 1, "records=0.7%": 0, "records=0.69%": 1, "objects=0": 0, "objects=0%": 0, "go_bytes=0": 0,
		"device_bytes=1e3": 0, "device_bytes=999": 1, "device_bytes=50%": 0, "device_bytes=49%": 1, "files=1000%": 1,
		"threads=5": 2, "c_heap_bytes=5%": 2, "record=1": 2, "records": 2, "records=": 2, "records=-1": 2, "records=NaN": 2,
		"records=5MB": 2, "records=%": 2, "records=1,5": 2,
	} {
		stdout, stderr := wantExit(t, want, "diff", "-limit", limit, "before.json", "after.json")
		meter, _, _ := strings.Cut(limit, "=")
		if (stdout == "") != (want == 2) || want > 0 && (!strings.Contains(stderr, meter) || strings.Count(stderr, "\n") != 1) {
			t.Errorf("%s prints %q, and says %q", limit, stdout, stderr)
		}
	}
}

func TestDiffReadsPlainSnapshots(t *testing.T) {
	old := rt.Must(filepath.Abs("../../vkmem/testdata/snapshot-v1.json"))
	before, _ := savePair(t)
	before.Snapshot.GoHeapBytes, before.Snapshot.GoLiveBytes = 5000, 0
	write(t, "plain.json", rt.Must(json.Marshal(before.Snapshot)))
	for file, want := range map[string]string{old: "records +6 6 12 actor", "plain.json": "records +7 5 12 actor"} {
		stdout, _ := wantExit(t, 0, "diff", file, "after.json")
		if !strings.Contains(strings.Join(strings.Fields(stdout), " "), want) || strings.Contains(stdout, "calf") {
			t.Errorf("from %s it prints\n%s", file, stdout)
		}
	}
	for _, limit := range []string{"files=9", "go_bytes=9"} {
		if _, stderr := wantExit(t, 2, "diff", "-limit", limit, "after.json", "plain.json"); !strings.Contains(stderr, "plain.json") {
			t.Errorf("%s says %q", limit, stderr)
		}
	}
}

func TestDiffReadsFilesAsPeopleSaveThemAndNamesBadOnes(t *testing.T) {
	savePair(t)
	want, _ := wantExit(t, 0, "diff", "before.json", "after.json")
	text := strings.ReplaceAll(string(rt.Must(os.ReadFile("after.json"))), "\n", "\r\n")
	for _, e := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		write(t, "saved.json", rt.Must(e.NewEncoder().Bytes([]byte(text))))
		if got, _ := wantExit(t, 0, "diff", "before.json", "saved.json"); got != want {
			t.Errorf("in %v it prints\n%s", e, got)
		}
	}
	for _, bad := range []string{"", "METER now peak", text[:len(text)/2], text + text, `{"version":9}`, `{"version":1,"name":"a package"}`} {
		write(t, "bad.json", []byte(bad))
		if stdout, stderr := wantExit(t, 2, "diff", "before.json", "bad.json"); stdout != "" || !strings.Contains(stderr, "bad.json") {
			t.Errorf("%.20q prints %q, and says %q", bad, stdout, stderr)
		}
	}
	if _, stderr := wantExit(t, 2, "diff", "missing.json", "after.json"); !strings.Contains(stderr, "missing.json") {
		t.Errorf("it says %q", stderr)
	}
}

func TestDiffKeepsNamesAsText(t *testing.T) {
	_, after := savePair(t)
	const name = "a\x1b[2J\tb\nc"
	after.Records = []vkmem.Record{{Kind: name, Name: name, Scope: name, Site: name, Count: 1}}
	after.Sources = []vkmem.Source{{Meter: name, What: name, Site: name, Amount: 1}}
	rt.Check(t, after.Save("after.json"))
	if stdout, _ := wantExit(t, 0, "diff", "before.json", "after.json"); strings.Contains(stdout, "\x1b") || strings.Contains(stdout, "\nc") || strings.Count(stdout, "[2J") != 7 {
		t.Errorf("it prints %q", stdout)
	}
}
