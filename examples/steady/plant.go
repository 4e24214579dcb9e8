package main

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/plateau/plateau/internal/plant"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// A plantKind is a way to leak on purpose, and the meter that must catch it.
type plantKind struct {
	name  string
	meter leaktest.Meter
	// mostRounds shortens a scenario's own window, to stay within what a system allows a process.
	mostRounds int
	leak       func(*planted) error
	about      string
}

const unbounded = math.MaxInt

var plantKinds = []plantKind{
	{"record", leaktest.Records, unbounded, (*planted).texture, "a texture never released"},
	{"object", leaktest.Objects, unbounded, (*planted).Object, "a Vulkan object"},
	{"device", leaktest.Device, unbounded, func(p *planted) error { return p.DeviceMemory(256) }, "256 B of device memory"},
	{"go", leaktest.GoHeap, unbounded, (*planted).goHeap, "16 B of Go heap"},
	{"c", leaktest.CHeap, unbounded, func(p *planted) error { return p.CHeap(64) }, "64 B of C heap"},
	{"file", leaktest.Files, 100, (*planted).File, "a descriptor"},
	{"mapping", leaktest.Mapped, 1000, (*planted).Mapping, "a page of mapped memory"},
	{"thread", leaktest.Threads, 100, (*planted).Thread, "a thread of the system's"},
	{"goroutine", leaktest.Goroutines, 200, (*planted).goroutine, "a goroutine"},
}

func plantHelp() string {
	var help strings.Builder
	for _, kind := range plantKinds {
		fmt.Fprintf(&help, "\n%-10s %s", kind.name, kind.about)
		if kind.mostRounds != unbounded {
			fmt.Fprintf(&help, ", by default in windows of at most %d rounds", kind.mostRounds)
		}
	}
	return help.String()
}

// A link is 16 bytes.
type link struct {
	next *link
	_    uint64
}

// planted holds what one check has leaked on purpose.
type planted struct {
	*plant.Leaks // what no game can leak through the public API
	scope        vkmem.Scope
	chain        *link
	goroutines   sync.WaitGroup
	stop         chan struct{}
}

func newPlanted(scope vkmem.Scope) *planted {
	return &planted{Leaks: plant.New(scope), scope: scope, stop: make(chan struct{})}
}

func (p *planted) texture() error {
	_, err := tex.New(p.scope, tex.Pixels{Width: 1, Height: 1}, tex.Config{Name: "planted"})
	return err
}

func (p *planted) goHeap() error {
	p.chain = &link{next: p.chain}
	return nil
}

func (p *planted) goroutine() error {
	p.goroutines.Add(1)
	go func() {
		defer p.goroutines.Done()
		<-p.stop
	}()
	return nil
}

// release frees all that was planted, except the C heap and the textures. The
// textures are freed with their scope.
func (p *planted) release() {
	close(p.stop)
	p.goroutines.Wait()
	p.Release()
}
