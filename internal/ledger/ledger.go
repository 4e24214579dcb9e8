// Package ledger records what a renderer holds, who owns it and where it was made.
//
// Each kind of resource has a [Table]: a pool of slots behind handles with
// generations. The owner of a kind keeps its own data, indexed by slot, and
// gives the ledger its callbacks in a [TableConfig].
//
// One goroutine at a time drives a ledger, and reads it without a lock. It
// takes the lock to write, so that [Ledger.ReadFigures] and [Ledger.Groups] are
// safe from any goroutine. The lock is never held across a call to a
// TableConfig's functions, the Host or a game's callback.
package ledger

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/plateau/plateau/internal/meter"
)

// Host is the renderer that a ledger accounts for.
type Host interface {
	// ReadMeters is called from any goroutine, also after Close, and must not allocate.
	ReadMeters(*meter.Device)
	// VisitBlocks is called as ReadMeters is.
	VisitBlocks(meter.BlockVisitor)
	// Poll is called at the end of each outermost Release.
	Poll()
	// PendingBytes is the size of the uploads still queued for records within scope.
	PendingBytes(scope Handle) int64
	// Trim gives spare device memory back.
	Trim() error
}

// Options are a ledger's modes.
type Options struct {
	Debug    bool // use of a stale handle panics, naming the resource
	Track    bool // records remember the call stack that made them
	Unpooled bool // pools are not pre-filled, and a freed slot is the last to be reused
}

// A Ledger holds the records of one renderer.
type Ledger struct {
	host      Host
	options   Options
	root      Handle
	depth     int // of releases in progress
	calls     int // public calls in progress
	callbacks []pendingCallback
	closing   bool
	releases  *releaseLog // under Debug

	closed      atomic.Bool
	allocations atomic.Int64
	failAt      atomic.Int64 // the value of allocations that fails
	misuses     atomic.Int64

	mu     sync.Mutex
	tables [KindCount]*Table
	scopes []scopeState // by slot of tables[Scope]
	stacks stackTable
}

const initialScopes = 32

// New makes a ledger with a root scope. It is one of [All] until it is closed.
func New(host Host, o Options) *Ledger {
	l := &Ledger{host: host, options: o}
	if o.Debug {
		l.releases = new(releaseLog)
	}
	// Nothing here can fail: the kind is new, and its Resize gives no error.
	t, _ := l.Open(Scope, TableConfig{Initial: initialScopes, Resize: l.resizeScopes})
	if t.freeHead == none {
		_ = t.grow()
	}
	slot := t.take(record{scope: none, tag: tagHandle | l.site()}, detail{name: "root"})
	l.root = Handle{t, slot, t.generations[slot]}
	register(l)
	return l
}

// Open starts the table of a kind, pre-filled as the config asks. It fails for a kind that is open.
func (l *Ledger) Open(k Kind, config TableConfig) (*Table, error) {
	if l.Closed() {
		return nil, ErrClosed
	}
	if k >= KindCount || l.tables[k] != nil {
		return nil, fmt.Errorf("ledger: the %s table cannot be opened again", k)
	}
	t := newTable(l, k, config)
	if err := t.resize(t.config.Initial); err != nil {
		return nil, err
	}
	l.mu.Lock()
	l.tables[k] = t
	l.mu.Unlock()
	return t, nil
}

// Root is the scope above all others. It cannot be released.
func (l *Ledger) Root() Handle { return l.root }

// Host is the renderer given to New.
func (l *Ledger) Host() Host { return l.host }

// Closed reports whether Close has finished. It is safe from any goroutine.
func (l *Ledger) Closed() bool { return l.closed.Load() }

// Allocating counts one allocation, and gives ErrInjected for the one that FailAllocation chose.
func (l *Ledger) Allocating() error {
	if l.allocations.Add(1) == l.failAt.Load() {
		return ErrInjected
	}
	return nil
}

// FailAllocation makes the nth allocation from now fail, once. The next is 1, and 0 cancels.
func (l *Ledger) FailAllocation(n int) { l.failAt.Store(l.allocations.Load() + int64(n)) }

// Trim shrinks every pool to its highest live slot, or its initial capacity, and then trims the host.
func (l *Ledger) Trim() error {
	if l.Closed() {
		return ErrClosed
	}
	for t := range l.eachTable {
		if err := t.trim(); err != nil {
			return err
		}
	}
	return l.host.Trim()
}

// eachTable yields the open tables, users before what they use, and each after
// the table of its retained handles.
func (l *Ledger) eachTable(yield func(*Table) bool) {
	for _, k := range usersFirst {
		t := l.tables[k]
		if t == nil {
			continue
		}
		if t.retained != nil && !yield(t.retained) || !yield(t) {
			return
		}
	}
}

// Close frees every record, users before what they use, and makes every handle stale.
// Its error matches ErrLeaked and lists what was never released. A second Close gives nil.
func (l *Ledger) Close() error {
	if l.closing {
		return nil
	}
	l.closing = true
	l.depth++ // This is never undone, so that a closing host is not polled.
	leaked := slices.DeleteFunc(l.Groups(), func(g Group) bool { return g.Root || g.Hold == Part || g.Hold == Used })
	l.releaseHandles(l.root.slot)
	// Any record that is left now has a reference that nothing will drop.
	leaked = append(leaked, slices.DeleteFunc(l.Groups(), func(g Group) bool { return g.Root })...)
	for t := range l.eachTable {
		for members := &l.scopes[l.root.slot].members[t.list]; *members != none; {
			t.free(*members)
		}
	}

	l.mu.Lock()
	for t := range l.eachTable {
		t.count.Retired, t.count.Live, t.count.Capacity = t.count.Created, 0, 0
		t.generations, t.records, t.details, t.config = nil, nil, nil, TableConfig{}
	}
	l.scopes, l.stacks, l.releases, l.callbacks = nil, stackTable{}, nil, nil
	l.closed.Store(true)
	l.mu.Unlock()
	unregister(l)
	return leakError(leaked)
}
