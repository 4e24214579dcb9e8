package cells

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// ErrPanicked matches the error of a fill that panicked or ended its goroutine.
var ErrPanicked = errors.New("fill panicked")

// A Task is the space that one fill at a time writes into.
type Task interface {
	// Run fills the space. It is called on a worker.
	Run(ctx context.Context, cell Cell) error
}

// A Job is a task and its current use.
type Job struct {
	Task Task
	Slot int
	Cell Cell
	Err  error // to be read once the job is finished

	finished bool
}

// Workers is a pool that runs tasks on a fixed set of goroutines. One goroutine
// at a time drives it.
type Workers struct {
	idle, started []*Job // started is oldest first
	queue, done   chan *Job
	cancel        context.CancelFunc
	workers       atomic.Int32
}

// NewWorkers starts the workers. As many fills can be in progress as there are tasks.
func NewWorkers(workers int, tasks []Task) *Workers {
	ctx, cancel := context.WithCancel(context.Background())
	ctx.Done() // This makes the context's channel now, so that no later fill allocates it.
	w := &Workers{
		started: make([]*Job, 0, len(tasks)), queue: make(chan *Job, len(tasks)), done: make(chan *Job, len(tasks)),
		cancel: cancel,
	}
	for _, task := range tasks {
		w.idle = append(w.idle, &Job{Task: task})
	}
	w.workers.Store(int32(workers))
	for range workers {
		go w.work(ctx)
	}
	return w
}

func (w *Workers) work(ctx context.Context) {
	var running *Job
	defer func() {
		if running == nil {
			w.workers.Add(-1)
			return
		}
		// runtime.Goexit cannot be recovered from, so a panic is handled as it
		// is: the goroutine ends, and a new one carries on.
		running.Err = panicError(recover())
		w.done <- running
		go w.work(ctx)
	}()
	for job := range w.queue {
		if ctx.Err() == nil {
			running = job
			job.Err = job.Task.Run(ctx, job.Cell)
			running = nil
			w.done <- job
		}
	}
}

func panicError(value any) error {
	switch value := value.(type) {
	case nil:
		return fmt.Errorf("%w: it called runtime.Goexit\n%s", ErrPanicked, debug.Stack())
	case error:
		return fmt.Errorf("%w: %w\n%s", ErrPanicked, value, debug.Stack())
	}
	return fmt.Errorf("%w: %v\n%s", ErrPanicked, value, debug.Stack())
}

// Idle returns the task that the next call to Start will use, or nil if all are
// in use.
func (w *Workers) Idle() Task {
	if len(w.idle) == 0 {
		return nil
	}
	return w.idle[len(w.idle)-1].Task
}

// Start has the idle task fill a cell.
func (w *Workers) Start(slot int, cell Cell) {
	job := w.idle[len(w.idle)-1]
	w.idle, w.started = w.idle[:len(w.idle)-1], append(w.started, job)
	job.Slot, job.Cell = slot, cell
	w.queue <- job
}

// Gather notes the jobs that have finished, without waiting.
func (w *Workers) Gather() {
	for range len(w.done) {
		(<-w.done).finished = true
	}
}

// Best is the gathered job whose cell the schedule wants most, or nil. Jobs for
// cells that are no longer wanted come first, since discarding them costs
// nothing.
func (w *Workers) Best(s *Schedule) (best *Job) {
	for _, job := range w.started {
		if job.finished && (best == nil || s.Rank(job.Slot) < s.Rank(best.Slot)) {
			best = job
		}
	}
	return best
}

// Oldest waits for the job that started first. It gives nil if there is none.
func (w *Workers) Oldest(ctx context.Context) (*Job, error) {
	if len(w.started) == 0 {
		return nil, nil
	}
	for !w.started[0].finished {
		select {
		case job := <-w.done:
			job.finished = true
		case <-ctx.Done():
			return w.started[0], ctx.Err()
		}
	}
	return w.started[0], nil
}

// Recycle makes a finished job's task idle.
func (w *Workers) Recycle(job *Job) {
	others := w.started[:0]
	for _, other := range w.started {
		if other != job {
			others = append(others, other)
		}
	}
	job.Err, job.finished = nil, false
	w.started, w.idle = others, append(w.idle, job)
}

// Stopping holds the worker pools that have been stopped and not yet waited
// for, so that many share one wait.
type Stopping struct{ pools []*Workers }

// Stop cancels the fills of a worker pool. The pool cannot be used again.
func (s *Stopping) Stop(w *Workers) {
	w.cancel()
	close(w.queue)
	s.pools = append(s.pools, w)
}

// Wait waits for the stopped workers to end, for no longer than timeout in all. A worker that is
// left behind ends when its fill returns.
func (s *Stopping) Wait(timeout time.Duration) {
	if len(s.pools) == 0 {
		return
	}
	deadline := time.Now().Add(timeout)
	for _, w := range s.pools {
		if w.workers.Load() > 0 {
			runtime.Gosched() // an idle worker needs only a turn, and the shortest sleep takes a millisecond
		}
		// A timer would stay on the heap until the runtime next sweeps its timers, and show in a leak check.
		for w.workers.Load() > 0 && time.Now().Before(deadline) {
			time.Sleep(stopPollInterval)
		}
	}
	s.pools = nil
}

const stopPollInterval = 50 * time.Microsecond
