package stage

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const maxHands = 8

// A job is work in lots that can be done in any order, by several goroutines at once.
type job interface {
	// do does one lot. hand numbers the goroutine, from 0 for the one that drives the renderer.
	do(lot, hand int)
}

// The crew spreads a job over the cores. Its goroutines start with the first job that needs them.
type crew struct {
	helpers int
	wake    chan struct{}
	job     job
	lots    int
	next    atomic.Int64 // the first lot that nobody has taken
	working sync.WaitGroup
	running sync.WaitGroup
}

// run returns when all lots are done. A lot should take long enough to be worth waking a goroutine.
func (c *crew) run(j job, lots int) {
	c.job, c.lots = j, lots
	c.next.Store(0)
	if lots > 1 {
		c.start()
		helpers := min(lots-1, c.helpers)
		c.working.Add(helpers)
		for range helpers {
			c.wake <- struct{}{}
		}
	}
	c.work(0)
	c.working.Wait()
	c.job = nil
}

func (c *crew) work(hand int) {
	for {
		lot := int(c.next.Add(1)) - 1
		if lot >= c.lots {
			return
		}
		c.job.do(lot, hand)
	}
}

func (c *crew) start() {
	if c.wake != nil {
		return
	}
	c.helpers, c.wake = min(runtime.GOMAXPROCS(0), maxHands)-1, make(chan struct{}, maxHands)
	for i := range c.helpers {
		c.running.Go(func() {
			for range c.wake {
				c.work(1 + i)
				c.working.Done()
			}
		})
	}
}

func (c *crew) stop() {
	if c.wake != nil {
		close(c.wake)
		c.running.Wait()
	}
}

// lotOf returns one lot of a list. The last takes what is left over, so a short list is one lot.
func lotOf[T any](list []T, lot, size int) []T {
	if rest := list[lot*size:]; len(rest) < 2*size {
		return rest
	}
	return list[lot*size:][:size]
}

func lotsIn(length, size int) int { return max(length/size, 1) }

// A copying is a large copy, as a job. One core cannot use all of the memory's bandwidth.
type copying struct{ dst, src []byte }

const bytesPerLot = 512 << 10

func (c *copying) do(lot, _ int) { copy(c.dst[lot*bytesPerLot:], lotOf(c.src, lot, bytesPerLot)) }
