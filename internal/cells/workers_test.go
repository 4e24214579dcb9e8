package cells

import (
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"
)

type taskFunc func(context.Context, Cell) error

func (f taskFunc) Run(ctx context.Context, c Cell) error { return f(ctx, c) }

func TestAWorkerOutlivesPanicsAndGoexit(t *testing.T) {
	workers := NewWorkers(1, []Task{taskFunc(func(_ context.Context, c Cell) error {
		switch c.X {
		case 0:
			panic("no seeds")
		case 1:
			panic(io.EOF)
		case 2:
			runtime.Goexit()
		}
		return nil
	})})
	for x, want := range []string{"no seeds", "EOF", "Goexit", ""} {
		workers.Start(0, Cell{X: int32(x)})
		job, _ := workers.Oldest(t.Context())
		if err := job.Err; (want == "") != (err == nil) || errors.Is(err, io.EOF) != (x == 1) ||
			err != nil && (!errors.Is(err, ErrPanicked) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "workers_test.go")) {
			t.Errorf("cell %d: %v", x, err)
		}
		workers.Recycle(job)
	}
	if stop(workers, time.Minute); workers.workers.Load() != 0 {
		t.Error("a worker is left")
	}
}

func TestStopCancelsFillsAndLeavesAStuckOneBehind(t *testing.T) {
	running, stuck := make(chan bool), make(chan bool)
	defer close(stuck)
	task := taskFunc(func(ctx context.Context, c Cell) error {
		running <- true
		if c.X == 0 {
			<-stuck
		}
		<-ctx.Done()
		return nil
	})
	for x, timeout := range []time.Duration{time.Millisecond, time.Minute} {
		workers := NewWorkers(1, []Task{task, task})
		workers.Start(0, Cell{X: int32(x)})
		workers.Start(1, Cell{}) // never runs
		<-running
		if stop(workers, timeout); workers.workers.Load() != int32(1-x) {
			t.Errorf("cell %d: %d workers are left", x, workers.workers.Load())
		}
	}
}

func TestBestIsTheMostWantedFinishedJob(t *testing.T) {
	s := NewSchedule(Limits{Chunks: 3, Pages: 3, Fills: 3}, nil)
	task := taskFunc(func(context.Context, Cell) error { return nil })
	workers := NewWorkers(2, []Task{task, task, task})
	defer stop(workers, time.Minute)
	s.Want(Point{}, []Cell{{X: 0}, {X: 1}, {X: 2}})
	for slot, ok := s.Next(); ok; slot, ok = s.Next() {
		workers.Start(slot, s.Entry(slot).Cell)
	}
	s.Want(Point{}, []Cell{{X: 1}, {X: 2}, {X: 0}})
	for len(workers.done) < 3 {
		runtime.Gosched()
	}
	workers.Gather()
	for _, want := range []int32{1, 2, 0} {
		job := workers.Best(s)
		if job.Cell.X != want {
			t.Errorf("got %v, want X = %d", job.Cell, want)
		}
		workers.Recycle(job)
	}
}

func stop(workers *Workers, timeout time.Duration) {
	var stopping Stopping
	stopping.Stop(workers)
	stopping.Wait(timeout)
}
