package drawlist

import (
	"math"
	"slices"
)

// A bin is a draw and a winding: twice the draw's number, plus 1 if it is mirrored.
type bin uint32

const noBin bin = math.MaxUint32

func binOf(draw uint32) bin { return bin(2 * draw) }

func (b bin) draw() uint32   { return uint32(b / 2) }
func (b bin) mirrored() bool { return b&1 != 0 }

func (b bin) mirroredIf(mirrors bool) bin { return b ^ bin(oneIf(mirrors)) }

// oneIf compiles to no branch.
func oneIf(on bool) int {
	if on {
		return 1
	}
	return 0
}

// bins count a query's instances, and then turn into its commands. Only those in view are touched.
type bins struct {
	rows   []uint32 // By bin, it is the number of instances and then the next row. It is all 0 between queries.
	filled []bin    // in the order of their first instances
	calls  []uint32 // For each state and winding, it is one more than the index of its call, or 0 between bands.
}

func (b *bins) reserve(draws, states int) {
	if len(b.rows) < 2*draws {
		b.rows, b.filled = append(b.rows, make([]uint32, 2*draws-len(b.rows))...), withRoom(b.filled, 2*draws+1)
	}
	if len(b.calls) < 2*states {
		b.calls = make([]uint32, 2*states)
	}
}

// add has no branch on whether the bin was empty, which a processor could not predict.
func (b *bins) add(to bin, instances uint32) {
	n := len(b.filled)
	b.filled[:n+1][n] = to
	b.filled = b.filled[:n+oneIf(b.rows[to] == 0)]
	b.rows[to] += instances
}

// A view's bins fill from front to back, and are divided into bands that end at these counts. Within a
// band, the bins of one state are one call. The nearest few hide the most, so the first bands are
// short, and the order costs a bounded number of calls however large the scene is.
var bandEnds = [...]int{32, 128}

// layOut makes calls and commands of the filled bins, and gives each of the query's items and runs its row.
func (l *Lists) layOut(items, runs []Item) {
	b := &l.bins
	row, start := uint32(l.Rows()-len(items)-RunLength*len(runs)), 0
	for _, end := range bandEnds {
		if !l.isShadow() && end < len(b.filled) {
			row, start = l.addBand(b.filled[start:end], row), end
		}
	}
	l.addBand(b.filled[start:], row)

	rows := b.rows
	for i := range items {
		next := &rows[items[i].Row]
		items[i].Row, *next = *next, *next+1
	}
	for i := range runs {
		next := &rows[runs[i].Row]
		runs[i].Row, *next = *next, *next+RunLength
	}
	for _, filled := range b.filled {
		rows[filled] = 0
	}
	b.filled = b.filled[:0]
}

// addBand adds a call for each state in a band, by a counting sort that keeps the order of the bins.
// The band's instances start at a row, and it returns the row after them.
func (l *Lists) addBand(band []bin, row uint32) uint32 {
	draws, rows, calls := l.cache.draws.items, l.bins.rows, l.bins.calls
	callOf := func(b bin) *uint32 { return &calls[2*draws[b.draw()].state+uint32(b&1)] }
	first := len(l.Calls)
	for _, b := range band {
		call := callOf(b)
		if *call == 0 {
			state := &l.cache.states.items[draws[b.draw()].state]
			l.Calls, l.ReadsBehind = append(l.Calls, Call{State: state, Mirrored: b.mirrored()}), l.ReadsBehind || state.readsBehind
			*call = uint32(len(l.Calls))
		}
		l.Calls[*call-1].Commands.End++
	}
	end := len(l.Commands)
	for i := first; i < len(l.Calls); i++ {
		commands := &l.Calls[i].Commands
		*commands, end = Range{end, end}, end+commands.End
	}
	l.Commands = slices.Grow(l.Commands, len(band))[:end]
	for _, b := range band {
		commands, d, instances := &l.Calls[*callOf(b)-1].Commands, &draws[b.draw()].command, rows[b]
		command := &l.Commands[commands.End]
		*command = *d
		command.Instances, command.FirstInstance = instances, row
		commands.End++
		rows[b], row = row, row+instances
	}
	for _, b := range band {
		*callOf(b) = 0
	}
	return row
}
