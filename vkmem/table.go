package vkmem

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
)

// A section is one table of a snapshot. Both printing and comparing work from these.
type section struct {
	title   string
	columns []string
	levels  int  // the leading columns that can fall as well as rise
	sparse  bool // rows of zeros are not printed
	rows    []row
}

type row struct {
	name   string
	values []Reading
}

func (t *section) add(name string, values ...int64) {
	r := row{name: name}
	for _, v := range values {
		r.values = append(r.values, Reading{v, true})
	}
	t.rows = append(t.rows, r)
}

func (t *section) addReadings(name string, values ...Reading) {
	t.rows = append(t.rows, row{name, values})
}

func (s *Snapshot) sections() []section {
	d, c := &s.Device, &s.Callbacks

	meters := section{title: "meter", columns: []string{"now", "peak"}, levels: 1}
	meters.add("records", s.Records.Total.Live)
	meters.add("objects", s.LiveObjects())
	meters.addReadings("callback bytes", reading(c.LiveBytes, c.Available), reading(c.PeakBytes, c.Available))
	meters.add("device bytes used", d.UsedBytes, d.PeakUsedBytes)
	meters.add("device bytes reserved", d.ReservedBytes, d.PeakReservedBytes)
	meters.add("device blocks", d.Blocks)
	meters.add("staging bytes in use", d.StagingInUseBytes)
	meters.add("upload bytes queued", d.QueuedUploadBytes)
	meters.add("pickable bytes on the host", d.PickableBytes)
	meters.addReadings("driver's bytes used", d.DriverUsedBytes)
	meters.addReadings("driver's budget bytes", d.DriverBudgetBytes)
	meters.add("Go heap bytes", s.GoHeapBytes)
	meters.add("Go live bytes", s.GoLiveBytes)
	meters.addReadings("C heap bytes", s.CHeapBytes)
	meters.addReadings("footprint bytes", s.FootprintBytes)

	holders := section{title: "holder", columns: []string{"bytes"}, levels: 1}
	for name, bytes := range d.Holders.All() {
		holders.add(name, bytes)
	}

	records := section{title: "record", columns: []string{"live", "capacity", "peak", "created", "retired"}, levels: 2, sparse: true}
	for kind, r := range s.Records.All() {
		records.add(kind, r.Live, r.Capacity, r.Peak, r.Created, r.Retired)
	}

	objects := section{title: "object", columns: []string{"live", "created"}, levels: 1, sparse: true}
	for _, o := range s.Objects {
		objects.add(o.Type, o.Live, o.Created)
	}

	scopes := section{title: "callback scope", columns: []string{"bytes"}, levels: 1, sparse: true}
	for _, scope := range c.ByScope {
		scopes.add(scope.Scope, scope.LiveBytes)
	}

	events := section{title: "event", columns: []string{"count"}}
	events.add("allocations", s.Allocations)
	events.add("stale uses", s.StaleUses)

	return []section{meters, holders, records, objects, scopes, sizeSection("callback size", c.BySize[:]), sizeSection("device size", d.BySize[:]), events}
}

func sizeSection(title string, classes []SizeClass) section {
	t := section{title: title, columns: []string{"live", "allocations", "frees"}, levels: 1, sparse: true}
	for _, c := range classes {
		t.add(fmt.Sprintf("up to %d B", c.MaxBytes), c.Allocations-c.Frees, c.Allocations, c.Frees)
	}
	return t
}

func tabulate(write func(*tabwriter.Writer)) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write(w)
	w.Flush()
	return text.String()
}

// String is the snapshot as tables of text, without the kinds and classes that were never used.
func (s Snapshot) String() string {
	var tables []string
	for _, t := range s.sections() {
		t.rows = slices.DeleteFunc(t.rows, func(r row) bool {
			return t.sparse && !slices.ContainsFunc(r.values, func(v Reading) bool { return v.Value != 0 })
		})
		if len(t.rows) > 0 {
			tables = append(tables, tabulate(t.write))
		}
	}
	return strings.Join(tables, "\n")
}

func (t section) write(w *tabwriter.Writer) {
	fmt.Fprintf(w, "%s\t%s\n", strings.ToUpper(t.title), strings.Join(t.columns, "\t"))
	for _, r := range t.rows {
		fmt.Fprint(w, r.name)
		for i := range t.columns {
			if i < len(r.values) {
				fmt.Fprintf(w, "\t%s", r.values[i])
			} else {
				fmt.Fprint(w, "\t-")
			}
		}
		fmt.Fprintln(w)
	}
}

// A Change is one figure that differs between two snapshots.
type Change struct {
	// Figure names the table, row and column, as in "record: actor: live".
	Figure        string
	Before, After int64
	// Cumulative marks a peak or a running count, which rises in any steady game.
	Cumulative bool
}

// Changes lists what differs between two snapshots, and prints as a table.
type Changes []Change

// Compare lists the figures that differ. One that is unavailable in either snapshot is left out.
func Compare(before, after *Snapshot) Changes {
	var changes Changes
	earlier := before.sections()
	for i, t := range after.sections() {
		for _, r := range t.rows {
			// Rows are matched by name, since a saved snapshot may order them differently.
			at := slices.IndexFunc(earlier[i].rows, func(e row) bool { return e.name == r.name })
			if at < 0 {
				continue
			}
			for column, now := range r.values {
				if was := earlier[i].rows[at].values[column]; was.Available && now.Available && was != now {
					figure := t.title + ": " + r.name + ": " + t.columns[column]
					changes = append(changes, Change{figure, was.Value, now.Value, column >= t.levels})
				}
			}
		}
	}
	return changes
}

// String is the changes as a table of text.
func (changes Changes) String() string {
	return tabulate(func(w *tabwriter.Writer) {
		fmt.Fprintln(w, "FIGURE\tbefore\tafter\tchange")
		for _, c := range changes {
			fmt.Fprintf(w, "%s\t%d\t%d\t%+d\n", c.Figure, c.Before, c.After, c.After-c.Before)
		}
	})
}
