package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A change smaller than this is never flagged, however steady the runs.
const leastChange = 0.05

func compareBuilds(folder, ours string, chosen []benchCase, o options) error {
	source, archive, theirs := filepath.Join(folder, "base"), filepath.Join(folder, "base.tar"), filepath.Join(folder, "base-bench")
	if err := os.Mkdir(source, 0o755); err != nil {
		return err
	}
	for _, cmd := range []*exec.Cmd{exec.Command("git", "archive", "-o", archive, o.base), exec.Command("tar", "-xf", archive, "-C", source)} {
		if _, err := output(cmd); err != nil {
			return err
		}
	}
	if err := build(source, theirs); err != nil {
		return err
	}
	// The older build may lack a scene. Its help lists those that it has, each at the start of a line.
	help, _ := exec.Command(theirs, "-h").CombinedOutput()
	chosen = slices.DeleteFunc(chosen, func(c benchCase) bool { return !bytes.Contains(help, []byte("\t"+c.scene+" ")) })
	var trials []*trial
	for _, c := range chosen {
		trials = append(trials, &trial{command: c.command(theirs, o.frames)}, &trial{command: c.command(ours, o.frames)})
	}
	if err := interleave(trials, o.rounds); err != nil {
		return err
	}
	fmt.Printf("| Scene | Figure | %s | Now | Ratio | |\n| --- | --- | --- | --- | --- | --- |\n", o.base)
	for i, c := range chosen {
		for k, of := range []figure{frameMS, cpuMS} {
			before, after := trials[2*i], trials[2*i+1]
			fmt.Printf("| %s | %s | %s | %s | %.2f | %s |\n", c, []string{"frame_ms", "cpu_ms"}[k], number(before.median(of)), number(after.median(of)),
				after.median(of)/before.median(of), change(before.sorted(of), after.sorted(of)))
		}
	}
	return nil
}

// change flags two sorted sets of runs only if they do not overlap at all, which five runs of each
// do by chance once in 126 times.
func change(before, after []float64) string {
	ratio := after[len(after)/2] / before[len(before)/2]
	switch {
	case after[0] > before[len(before)-1] && ratio > 1+leastChange:
		return "SLOWER"
	case after[len(after)-1] < before[0] && ratio < 1-leastChange:
		return "faster"
	}
	return "within noise"
}
