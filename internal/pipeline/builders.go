package pipeline

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/plateau/plateau/internal/gpu"
)

// The builders run jobs on goroutines that exist only while there are jobs.
type builders struct {
	sync.Mutex
	waiting, running, finished []*job
	goroutines                 int
	changed                    sync.Cond // A job has finished, or a goroutine has ended.
}

// prioritize moves a job that is still waiting to the front, or adds a new one there.
func (b *builders) prioritize(j *job, isNew bool) {
	b.Lock()
	defer b.Unlock()
	if i := slices.Index(b.waiting, j); i >= 0 {
		b.waiting = slices.Delete(b.waiting, i, i+1)
	} else if !isNew {
		return
	}
	b.waiting = slices.Insert(b.waiting, 0, j)
}

func (b *builders) add(j *job) {
	b.Lock()
	defer b.Unlock()
	b.waiting = append(b.waiting, j)
}

// start has up to so many goroutines work on the jobs that wait.
func (b *builders) start(d *gpu.Device, most int) {
	b.Lock()
	defer b.Unlock()
	for ; b.goroutines < min(most, len(b.waiting)+len(b.running)); b.goroutines++ {
		go b.work(d)
	}
}

func (b *builders) work(d *gpu.Device) {
	compiler := d.ForkCompiler()
	b.Lock()
	defer b.Unlock()
	for len(b.waiting) > 0 {
		j := b.waiting[0]
		b.waiting, b.running = slices.Delete(b.waiting, 0, 1), append(b.running, j)
		b.Unlock()
		work := d.Clock.Begin()
		j.run(compiler)
		work.End()
		b.Lock()
		b.running, b.finished = slices.DeleteFunc(b.running, func(other *job) bool { return other == j }), append(b.finished, j)
		b.changed.Broadcast()
	}
	b.goroutines--
	b.changed.Broadcast()
}

// withdraw takes back the chosen jobs: those that wait at once, and those that run when they have finished.
func (b *builders) withdraw(chosen func(*job) bool) {
	b.Lock()
	defer b.Unlock()
	b.waiting = slices.DeleteFunc(b.waiting, chosen)
	for slices.ContainsFunc(b.running, chosen) {
		b.changed.Wait()
	}
	b.finished = slices.DeleteFunc(b.finished, chosen)
}

// Start builds the pending pipelines in the background, on all cores but one.
func (l *Library) Start() { l.builders.start(l.device, max(runtime.GOMAXPROCS(0)-1, 1)) }

// Pending counts the pipelines that are still to be built.
func (l *Library) Pending() int {
	b := &l.builders
	b.Lock()
	defer b.Unlock()
	return len(b.waiting) + len(b.running)
}

// Wait builds all that is pending on every core, and collects it.
func (l *Library) Wait() error {
	b := &l.builders
	b.start(l.device, runtime.GOMAXPROCS(0))
	b.Lock()
	for b.goroutines > 0 {
		b.changed.Wait()
	}
	b.waiting, b.running = nil, nil
	b.Unlock()
	return l.Collect()
}

// Collect puts the pipelines that have been built to use, between frames. It returns the first failure.
// One that failed is built again when it is next needed.
func (l *Library) Collect() (err error) {
	b := &l.builders
	b.Lock()
	finished := b.finished
	b.finished = nil
	b.Unlock()
	for _, j := range finished {
		err = cmp.Or(err, l.finish(j))
		l.generation++
	}
	return err
}
