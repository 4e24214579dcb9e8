package main

import (
	"runtime"
	"slices"
	"time"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

const warmUpFrames = 5

// samples are times in milliseconds.
type samples []float64

func (s *samples) since(start time.Time) { *s = append(*s, time.Since(start).Seconds()*1000) }

func (s samples) percentile(share float64) float64 {
	return slices.Sorted(slices.Values(s))[int(share*float64(len(s)))]
}

func (s samples) median() float64 { return s.percentile(0.5) }

func allocations() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

// heldBytes is what the Go heap and the device hold once a frame has been drawn.
func heldBytes(r *render3d.Renderer, frame *render3d.Frame) (int64, error) {
	for range 2 {
		if err := r.Render(frame); err != nil {
			return 0, err
		}
	}
	err := r.Settle()
	runtime.GC()
	var snapshot vkmem.Snapshot
	r.Root().ReadSnapshot(&snapshot)
	return snapshot.GoLiveBytes + snapshot.Device.UsedBytes, err
}

// timeFrames finishes each frame on the device before it starts the next.
func timeFrames(r *render3d.Renderer, scope vkmem.Scope, frame *render3d.Frame, s scene, o options, figures *result) error {
	empty, err := heldBytes(r, frame)
	if err != nil {
		return err
	}
	step, err := s.build(r, scope, o.actors, frame)
	if err != nil {
		return err
	}
	if o.scene == "static" {
		full, err := heldBytes(r, frame)
		if err != nil {
			return err
		}
		figures.BytesPerActor = float64(full-empty) / float64(o.actors)
	}

	cpu, whole := make(samples, 0, warmUpFrames+o.frames), make(samples, 0, warmUpFrames+o.frames)
	engine := make(samples, 0, cap(cpu))
	runtime.GC() // so that building's garbage is not collected during the frames
	var before uint64
	for f := range warmUpFrames + o.frames {
		if f == warmUpFrames {
			cpu, whole, engine, before = cpu[:0], whole[:0], engine[:0], allocations()
		}
		workBefore, _ := r.WorkTime()
		start := time.Now()
		if err := step(f); err != nil {
			return err
		}
		setters := time.Since(start)
		if err := r.Render(frame); err != nil {
			return err
		}
		cpu.since(start)
		if err := r.Finish(); err != nil {
			return err
		}
		whole.since(start)
		if work, ok := r.WorkTime(); ok {
			engine = append(engine, (setters+work-workBefore).Seconds()*1000)
		}
	}
	figures.GoAllocsPerFrame = float64(allocations()-before) / float64(o.frames)
	figures.FrameMS, figures.CPUMS, figures.CPUP99MS = whole.median(), cpu.median(), cpu.percentile(0.99)
	if len(engine) > 0 {
		figures.EngineMS = new(engine.median())
	}
	figures.CPUWorstMS = slices.Max(cpu)
	figures.Draws, figures.Instances = r.Stats().Draws, r.Stats().Instances
	figures.LampFaces, figures.LampDraws = r.Stats().LampFaces, r.Stats().LampDraws
	var snapshot vkmem.Snapshot
	r.Root().ReadSnapshot(&snapshot)
	figures.DeviceBytes = snapshot.Device.UsedBytes
	return nil
}
