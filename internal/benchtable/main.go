// Benchtable prints the table of docs/performance.md. It runs examples/bench, and the peers where
// they are present, in turn and several times over, so that every ratio comes from one run on one
// machine. With -base it compares two builds of examples/bench in the same way. "make bench" runs it.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
