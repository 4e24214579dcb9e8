package ledger

// A Count holds the counters of one pool.
type Count struct{ Live, Capacity, Peak, Created, Retired int64 }

// Add sums two counts. The peak becomes an upper bound.
func (c *Count) Add(o Count) {
	c.Live += o.Live
	c.Capacity += o.Capacity
	c.Peak += o.Peak
	c.Created += o.Created
	c.Retired += o.Retired
}

// Figures are a ledger's totals.
type Figures struct {
	Records     [KindCount]Count
	Retained    Count // handles from Retain, of all kinds
	Allocations int64 // calls of Allocating
	Misuses     int64 // calls of Handle.Misused
}

// ReadFigures overwrites f. It is safe from any goroutine, also after Close, and does not allocate.
func (l *Ledger) ReadFigures(f *Figures) {
	*f = Figures{Allocations: l.allocations.Load(), Misuses: l.misuses.Load()}
	l.mu.Lock()
	defer l.mu.Unlock()
	for t := range l.eachTable {
		if t.original != nil {
			f.Retained.Add(t.count)
		} else {
			f.Records[t.kind] = t.count
		}
	}
}
