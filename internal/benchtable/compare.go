package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A change smaller than this is never flagged, however steady the runs.
const leastChange = 0.05

func compareBuilds(folder, ours, base string, rounds int) error {
	source, archive, theirs := filepath.Join(folder, "base"), filepath.Join(folder, "base.tar"), filepath.Join(folder, "base-bench")
	if err := os.Mkdir(source, 0o755); err != nil {
		return err
	}
	for _, cmd := range []*exec.Cmd{exec.Command("git", "archive", "-o", archive, base), exec.Command("tar", "-xf", archive, "-C", source)} {
		if _, err := output(cmd); err != nil {
			return err
		}
	}
	if err := build(source, theirs); err != nil {
		return err
	}
	var trials []*trial
	for _, c := range cases {
		trials = append(trials, &trial{command: c.command(theirs)}, &trial{command: c.command(ours)})
	}
	if err := interleave(trials, rounds); err != nil {
		return err
	}
	fmt.Printf("| Scene | Figure | %s | Now | Ratio | |\n| --- | --- | --- | --- | --- | --- |\n", base)
	for i, c := range cases {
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
