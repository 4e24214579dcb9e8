package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
)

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
