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
	c := &Workers{
		started: make([]*Job, 0, len(tasks)), queue: make(chan *Job, len(tasks)), done: make(chan *Job, len(tasks)),
		cancel: cancel,
	}
	for _, task := range tasks {
		c.idle = append(c.idle, &Job{Task: task})
	}
	c.workers.Store(int32(workers))
	for range workers {
		go c.work(ctx)
	}
	return c
}

func (c *Workers) work(ctx context.Context) {
	var running *Job
	defer func() {
		if running == nil {
			c.workers.Add(-1)
			return
		}
		// runtime.Goexit cannot be recovered from, so a panic is handled as it
		// is: the goroutine ends, and a new one carries on.
		running.Err = panicError(recover())
		c.done <- running
		go c.work(ctx)
	}()
	for job := range c.queue {
		if ctx.Err() == nil {
			running = job
			job.Err = job.Task.Run(ctx, job.Cell)
			running = nil
			c.done <- job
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
func (c *Workers) Idle() Task {
	if len(c.idle) == 0 {
		return nil
	}
	return c.idle[len(c.idle)-1].Task
}

// Start has the idle task fill a cell.
func (c *Workers) Start(slot int, cell Cell) {
	job := c.idle[len(c.idle)-1]
	c.idle, c.started = c.idle[:len(c.idle)-1], append(c.started, job)
	job.Slot, job.Cell = slot, cell
	c.queue <- job
}

// Gather notes the jobs that have finished, without waiting.
func (c *Workers) Gather() {
	for range len(c.done) {
		(<-c.done).finished = true
	}
}

// Best is the gathered job whose cell the schedule wants most, or nil. Jobs for
// cells that are no longer wanted come first, since discarding them costs
// nothing.
func (c *Workers) Best(s *Schedule) (best *Job) {
	for _, job := range c.started {
		if job.finished && (best == nil || s.Rank(job.Slot) < s.Rank(best.Slot)) {
			best = job
		}
	}
	return best
}

// Oldest waits for the job that started first. It gives nil if there is none.
func (c *Workers) Oldest(ctx context.Context) (*Job, error) {
	if len(c.started) == 0 {
		return nil, nil
	}
	for !c.started[0].finished {
		select {
		case job := <-c.done:
			job.finished = true
		case <-ctx.Done():
			return c.started[0], ctx.Err()
		}
	}
	return c.started[0], nil
}

// Recycle makes a finished job's task idle.
func (c *Workers) Recycle(job *Job) {
	others := c.started[:0]
	for _, other := range c.started {
		if other != job {
			others = append(others, other)
		}
	}
	job.Err, job.finished = nil, false
	c.started, c.idle = others, append(c.idle, job)
}

// Stopping holds the worker pools that have been stopped and not yet waited
// for, so that many share one wait.
type Stopping struct{ pools []*Workers }

// Stop cancels the fills of a worker pool. The pool cannot be used again.
func (s *Stopping) Stop(c *Workers) {
	c.cancel()
	close(c.queue)
	s.pools = append(s.pools, c)
}

// Wait waits for the stopped workers to end, for no longer than patience in all. A worker that is
// left behind ends when its fill returns.
func (s *Stopping) Wait(patience time.Duration) {
	if len(s.pools) == 0 {
		return
	}
	deadline := time.Now().Add(patience)
	for _, c := range s.pools {
		if c.workers.Load() > 0 {
			runtime.Gosched() // an idle worker needs only a turn, and the shortest sleep takes a millisecond
		}
		// A timer would stay on the heap until the runtime next tidies its timers, and show in a leak check.
		for c.workers.Load() > 0 && time.Now().Before(deadline) {
			time.Sleep(stopPollInterval)
		}
	}
	s.pools = nil
}

const stopPollInterval = 50 * time.Microsecond
