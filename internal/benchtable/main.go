// Benchtable prints the table of docs/performance.md. It runs examples/bench, and the peers where
// they are present, in turn and several times over, so that every ratio comes from one run on one
// machine. With -base it compares two builds of examples/bench in the same way. "make bench" runs it.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

func main() {
	peers := flag.String("peers", "", "the `folder` whose build.sh makes the floor and OGRE programs")
	base := flag.String("base", "", "compare with this `commit`, in place of the peers")
	rounds := flag.Int("rounds", 5, "how many times to run each program")
	flag.Parse()
	if err := run(*peers, *base, max(*rounds, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "benchtable:", err)
		os.Exit(2)
	}
}

func run(peers, base string, rounds int) error {
	folder, err := os.MkdirTemp("", "benchtable")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	ours := filepath.Join(folder, "bench")
	if err := build(".", ours); err != nil {
		return err
	}
	if base != "" {
		return compareBuilds(folder, ours, base, rounds)
	}
	_, err = os.Stat(filepath.Join(peers, "build.sh"))
	withPeers := peers != "" && err == nil
	if withPeers {
		if _, err := output(exec.Command(filepath.Join(peers, "build.sh"), folder)); err != nil {
			return err
		}
	}
	var trials []*trial
	table := results{}
	for _, c := range cases {
		trials = append(trials, table.add(plateau, c, c.command(ours)))
		if withPeers {
			trials = append(trials, table.addPeers(folder, c)...)
		}
	}
	if err := interleave(trials, rounds); err != nil {
		return err
	}
	return table.print(os.Stdout)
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
	crowd100   = benchCase{"crowd", 100, 15}
	crowd1k    = benchCase{"crowd", 1000, 10}
	foliage    = benchCase{"foliage", 1_000_000, 101}
	load       = benchCase{"load", 12, 2}
	cases      = []benchCase{moving520, moving10k, moving100k, still100k, still1M, crowd100, crowd1k, foliage, load}
)

func (c benchCase) String() string { return c.scene + " " + strconv.Itoa(c.actors) }

func (c benchCase) command(binary string) []string {
	return []string{binary, "-json", "-scene", c.scene, "-actors", strconv.Itoa(c.actors), "-frames", strconv.Itoa(c.frames)}
}

// A line is what one run of a program printed.
type line struct {
	FrameMS       float64 `json:"frame_ms"`
	CPUMS         float64 `json:"cpu_ms"`
	CPUP99MS      float64 `json:"cpu_p99_ms"`
	Allocations   float64 `json:"go_allocs_per_frame"`
	Draws         float64 `json:"draws"`
	BytesPerActor float64 `json:"bytes_per_actor"`
	DecodeMS      float64 `json:"decode_ms"`
	ImagesMS      float64 `json:"serial_images_ms"`
	Device        string  `json:"device"`
}

// A figure picks one number from a line.
type figure func(line) float64

func frameMS(l line) float64 { return l.FrameMS }
func cpuMS(l line) float64   { return l.CPUMS }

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
	for round := range rounds {
		fmt.Fprintf(os.Stderr, "round %d of %d\n", round+1, rounds)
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
	}
	return nil
}
