// Benchtable prints the table of docs/performance.md. It runs examples/bench, and the peers where
// they are present, in turn and several times over, so that every ratio comes from one run on one
// machine. With -base it compares two builds of examples/bench in the same way. "make bench" runs it.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

type options struct {
	peers, base, only string
	rounds, frames    int
}

func main() {
	var o options
	flag.StringVar(&o.peers, "peers", "", "the `folder` whose build.sh makes the floor, OGRE and OGRE-Next programs")
	flag.StringVar(&o.base, "base", "", "compare with this `commit`, in place of the peers")
	flag.StringVar(&o.only, "only", "", "run only the rows whose names, such as \"town 20000\", match this `regexp`")
	flag.IntVar(&o.rounds, "rounds", 5, "how many times to run each program")
	flag.IntVar(&o.frames, "frames", 0, "time at most this many frames of the scenes that are slow to draw (default: each row's own)")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "benchtable:", err)
		os.Exit(2)
	}
}

func run(o options) error {
	chosen, err := choose(o.only)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "benchtable")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	ours := filepath.Join(folder, "bench")
	if err := build(".", ours); err != nil {
		return err
	}
	if o.base != "" {
		return compareBuilds(folder, ours, chosen, o)
	}
	peers, err := buildPeers(o.peers)
	if err != nil {
		return err
	}
	var timed, counted []*trial
	table := results{}
	for _, c := range chosen {
		timed = append(timed, table.add(plateau, c, c.command(ours, o.frames)))
		timed = append(timed, table.addPeers(peers, c, o.frames)...)
		counted = append(counted, table.addCounts(ours, c)...)
	}
	if err := runOnce(counted); err != nil {
		return err
	}
	if err := interleave(timed, o.rounds); err != nil {
		return err
	}
	return table.print(os.Stdout)
}

func choose(only string) ([]benchCase, error) {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool { return !pattern.MatchString(c.String()) })
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%q matches none of %v", only, cases)
	}
	return chosen, nil
}

func build(module, binary string) error {
	cmd := exec.Command("go", "build", "-o", binary, "./examples/bench")
	cmd.Dir, cmd.Env = module, append(os.Environ(), "CGO_ENABLED=0")
	_, err := output(cmd)
	return err
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return out, nil
}

// A benchCase is a scene at one size.
type benchCase struct {
	scene          string
	actors, frames int
}

var (
	moving520  = benchCase{"moving", 520, 100}
	moving10k  = benchCase{"moving", 10_000, 30}
	moving100k = benchCase{"moving", 100_000, 10}
	still100k  = benchCase{"static", 100_000, 100}
	still1M    = benchCase{"static", 1_000_000, 100}
	town10k    = benchCase{"town", 10_000, 20}
	town20k    = benchCase{"town", 20_000, 20}
	town40k    = benchCase{"town", 40_000, 20}
	wall       = benchCase{"wall", 20_000, 20}
	wallAll    = benchCase{"wall-all", 20_000, 20}
	crowd100   = benchCase{"crowd", 100, 15}
	crowd1k    = benchCase{"crowd", 1000, 10}
	foliage    = benchCase{"foliage", 1_000_000, 101}
	materials  = benchCase{"materials", 10_000, 60}
	lamps      = benchCase{"lamps", 64, 60}
	lampsStill = benchCase{"lamps-still", 64, 60}
	lampsPlain = benchCase{"lamps-plain", 64, 60}
	gallery    = benchCase{"gallery", 384, 3072}
	load       = benchCase{"load", 12, 2}
	effects    = effectCases("none", "agx", "vignette", "dither", "grading", "bloom", "exposure", "taa", "ao", "pass", "all")
	cases      = append([]benchCase{moving520, moving10k, moving100k, still100k, still1M, town10k, town20k, town40k, wall, wallAll, crowd100, crowd1k, foliage, materials, lamps, lampsStill, lampsPlain, gallery, load}, effects...)
)

func effectCases(names ...string) (list []benchCase) {
	for _, name := range names {
		list = append(list, benchCase{"effect-" + name, 520, 5})
	}
	return list
}

func (c benchCase) String() string { return c.scene + " " + strconv.Itoa(c.actors) }

// frameCount is the case's frames, under a limit if that is above 0. Rows of 100 frames or more keep
// them all, since they are quick or need them for a percentile.
func (c benchCase) frameCount(limit int) string {
	if limit > 0 && c.frames < 100 {
		return strconv.Itoa(min(c.frames, limit))
	}
	return strconv.Itoa(c.frames)
}

func (c benchCase) command(binary string, limit int) []string {
	return []string{binary, "-json", "-scene", c.scene, "-actors", strconv.Itoa(c.actors), "-frames", c.frameCount(limit)}
}

// A line is what one run of a program printed.
type line struct {
	FrameMS            float64 `json:"frame_ms"`
	CPUMS              float64 `json:"cpu_ms"`
	EngineMS           float64 `json:"engine_ms"`
	DrawsAndBinds      float64 `json:"draws_and_binds"`
	CPUWorstMS         float64 `json:"cpu_worst_ms"`
	CPUP99MS           float64 `json:"cpu_p99_ms"`
	Allocations        float64 `json:"go_allocs_per_frame"`
	Draws              float64 `json:"draws"`
	LampDraws          float64 `json:"lamp_draws"`
	BytesPerActor      float64 `json:"bytes_per_actor"`
	DeviceBytes        float64 `json:"device_bytes"`
	StillUploadBytes   float64 `json:"still_upload_bytes"`
	PeakAllocatedBytes float64 `json:"peak_allocated_bytes"`
	DecodeMS           float64 `json:"decode_ms"`
	ImagesMS           float64 `json:"serial_images_ms"`
	Device             string  `json:"device"`
}

// A figure picks one number from a line.
type figure func(line) float64

func frameMS(l line) float64 { return l.FrameMS }
func cpuMS(l line) float64   { return l.CPUMS }

// engineMS is NaN for a program that does not report it.
func engineMS(l line) float64 { return cmp.Or(l.EngineMS, math.NaN()) }

// A trial is one command, and the lines of all its runs.
type trial struct {
	command []string
	lines   []line
}

func (t *trial) sorted(of figure) []float64 {
	values := make([]float64, len(t.lines))
	for i, l := range t.lines {
		values[i] = of(l)
	}
	slices.Sort(values)
	return values
}

func (t *trial) median(of figure) float64 { return t.sorted(of)[len(t.lines)/2] }

func interleave(trials []*trial, rounds int) error {
	rounds = max(rounds, 1)
	for round := range rounds {
		fmt.Fprintf(os.Stderr, "round %d of %d\n", round+1, rounds)
		if err := runOnce(trials); err != nil {
			return err
		}
	}
	return nil
}

func runOnce(trials []*trial) error {
	for _, t := range trials {
		out, err := output(exec.Command(t.command[0], t.command[1:]...))
		if err != nil {
			return err
		}
		var l line
		if err := json.Unmarshal(out[max(bytes.LastIndexByte(out, '{'), 0):], &l); err != nil {
			return fmt.Errorf("%v printed %q: %w", t.command, out, err)
		}
		t.lines = append(t.lines, l)
	}
	return nil
}
