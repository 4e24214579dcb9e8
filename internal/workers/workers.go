// Package workers spreads a job over the cores, without allocating, and measures the work of threads.
package workers

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Max is the most goroutines that work on a job, the caller's included.
const Max = 8

// A Job is work in batches that can be done in any order, by several goroutines at once.
type Job interface {
	// Do does one batch. worker numbers the goroutine, from 0 for the one that called Run.
	Do(batch, worker int)
}

// A Pool runs one job at a time. Its goroutines start with the first job that needs them. The zero Pool is ready.
type Pool struct {
	Clock *Clock // If set, it counts the work of all but the caller.

	helpers int
	wake    chan struct{}
	job     Job
	batches int
	next    atomic.Int64 // the first batch that nobody has taken
	working sync.WaitGroup
	running sync.WaitGroup
}

// Count is how many goroutines have worked so far, the caller's included.
func (p *Pool) Count() int { return 1 + p.helpers }

// Run returns when all batches are done. A batch should take long enough to be worth waking a goroutine.
func (p *Pool) Run(job Job, batches int) {
	p.job, p.batches = job, batches
	p.next.Store(0)
	if batches > 1 {
		p.start()
		helpers := min(batches-1, p.helpers)
		p.working.Add(helpers)
		for range helpers {
			p.wake <- struct{}{}
		}
	}
	p.work(0)
	p.working.Wait()
	p.job = nil
}

func (p *Pool) work(worker int) {
	for {
		batch := int(p.next.Add(1)) - 1
		if batch >= p.batches {
			return
		}
		p.job.Do(batch, worker)
	}
}

func (p *Pool) start() {
	if p.wake != nil {
		return
	}
	p.helpers, p.wake = min(runtime.GOMAXPROCS(0), Max)-1, make(chan struct{}, Max)
	for i := range p.helpers {
		p.running.Go(func() {
			for range p.wake {
				work := p.Clock.Begin()
				p.work(1 + i)
				work.End()
				p.working.Done()
			}
		})
	}
}

// Stop ends the goroutines for good.
func (p *Pool) Stop() {
	if p.wake != nil {
		close(p.wake)
		p.running.Wait()
	}
}

// Batch returns one batch of a list. The last takes what is left over, so a short list is one batch.
func Batch[T any](list []T, batch, size int) []T {
	if rest := list[batch*size:]; len(rest) < 2*size {
		return rest
	}
	return list[batch*size:][:size]
}

// Batches is the number of batches in a list.
func Batches(length, size int) int { return max(length/size, 1) }
