package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plateau/plateau/vkmem"
)

const diffSynopsis = `[-limit METER=AMOUNT]... [-json] BEFORE.json AFTER.json

Prints what differs between two saved snapshots, largest growth first. Those saved by
vkmem.ReadInventory, or served by debugmem.Handler with ?format=json, name what grew. Records have
their lines if the game set render3d.Config.Track.
Exit 0: within every limit. Exit 1: one was passed. Exit 2: a file could not be read, or a limited
meter is unavailable in one.`

// A diffReport is all that differs between two snapshots. Meters and Parts have the largest growth first.
type diffReport struct {
	Pass        bool     `json:"pass"`
	Meters      []change `json:"meters"`
	Parts       []change `json:"parts"`
	Limits      []limit  `json:"limits"`
	Unavailable []string `json:"unavailable"` // the meters that either snapshot lacks

	advice []string // how to get the names and lines that are missing
}

func diff(flags *flag.FlagSet, args []string, stdout io.Writer) error {
	report := diffReport{Meters: []change{}, Limits: []limit{}, Unavailable: []string{}}
	asJSON := flags.Bool("json", false, "print one line of JSON")
	flags.Func("limit", "fail if a meter grew by more than a number or a percentage, as `METER=AMOUNT`; it may be repeated\n"+
		"the meters are "+strings.Join(meterNames(), ", "), func(text string) error {
		l, err := parseLimit(text)
		report.Limits = append(report.Limits, l)
		return err
	})
	files, err := parse(flags, args, diffSynopsis, 2)
	if err != nil {
		return err
	}
	var saved [2]vkmem.Inventory
	for i, file := range files {
		if err := readInventory(file, &saved[i]); err != nil {
			return err
		}
		for _, t := range totals(&saved[i]) {
			if !t.Available && slices.ContainsFunc(report.Limits, func(l limit) bool { return l.Meter == t.meter }) {
				return fmt.Errorf("%s: %s is unavailable in this snapshot, so its limit cannot be checked", file, t.meter)
			}
		}
	}
	report.compare(&saved[0], &saved[1])
	exceeded := report.checkLimits()
	if *asJSON {
		err = json.NewEncoder(stdout).Encode(report)
	} else {
		err = report.write(stdout)
	}
	if err == nil && !report.Pass {
		return failure{errors.New(strings.Join(exceeded, "; "))}
	}
	return err
}

func readInventory(file string, v *vkmem.Inventory) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		err = json.Unmarshal(data, v)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s is not a snapshot saved as JSON: at byte %d: %w", file, syntax.Offset, err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

func (r *diffReport) compare(before, after *vkmem.Inventory) {
	earlier := totals(before)
	for i, now := range totals(after) {
		if was := earlier[i]; !was.Available || !now.Available {
			r.Unavailable = append(r.Unavailable, now.meter)
		} else if was != now {
			r.Meters = append(r.Meters, change{Meter: now.meter, What: now.what, Before: was.Value, After: now.Value, Growth: now.Value - was.Value})
		}
	}
	slices.SortFunc(r.Meters, largestFirst)
	goGrowth := after.Snapshot.GoLiveBytes - before.Snapshot.GoLiveBytes
	r.Parts = slices.DeleteFunc(changedParts(before, after), func(c change) bool {
		return slices.Contains(r.Unavailable, c.Meter) || c.Meter == "go_bytes" && c.samplingError(goGrowth)
	})
	r.advise(before, after)
}

// advise says what to do where growth has no line.
func (r *diffReport) advise(before, after *vkmem.Inventory) {
	const leastGoBytes = 192 << 10 // The Go heap wanders by less.
	growth := func(changes []change, meter string) (sum int64) {
		for _, c := range changes {
			if c.Meter == meter {
				sum += max(c.Growth, 0)
			}
		}
		return sum
	}
	recordsGrew, goGrowth := growth(r.Parts, "records") > 0, growth(r.Meters, "go_bytes")
	if before.Records == nil || after.Records == nil {
		if recordsGrew || goGrowth >= leastGoBytes {
			r.advice = append(r.advice, "A plain snapshot has no names or lines. Save both files with vkmem.ReadInventory to see them.")
		}
		return
	}
	if recordsGrew && !slices.ContainsFunc(after.Records, func(record vkmem.Record) bool { return record.Site != "" }) {
		r.advice = append(r.advice, "Set render3d.Config.Track in the game to see the line that made each record.")
	}
	if goGrowth >= leastGoBytes && 2*growth(r.Parts, "go_bytes") < goGrowth {
		r.advice = append(r.advice, "Most of the Go heap's growth has no line, since Go samples one allocation in 512 KiB.",
			"Play for longer between the files, or run the game with GODEBUG=memprofilerate=1.")
	}
}

// checkLimits marks the limits that were passed, and describes them.
func (r *diffReport) checkLimits() (exceeded []string) {
	for i, l := range r.Limits {
		if at := slices.IndexFunc(r.Meters, func(c change) bool { return c.Meter == l.Meter && l.exceededBy(c) }); at >= 0 {
			c := r.Meters[at]
			r.Limits[i].Exceeded = true
			exceeded = append(exceeded, fmt.Sprintf("%s grew by %d from %d, past its limit of %s", c.total(), c.Growth, c.Before, l.Amount))
		}
	}
	r.Pass = len(exceeded) == 0
	return exceeded
}

// total names a change of a meter's total, as in "device_bytes used".
func (c change) total() string { return strings.TrimSpace(c.Meter + " " + c.What) }

func (r *diffReport) write(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if len(r.Meters) == 0 {
		fmt.Fprintln(table, "No meter's total differs.")
	} else {
		fmt.Fprintln(table, "METER\tgrowth\tbefore\tafter")
	}
	for _, c := range r.Meters {
		fmt.Fprintf(table, "%s\t%+d\t%d\t%d\n", c.total(), c.Growth, c.Before, c.After)
	}
	if len(r.Parts) > 0 {
		fmt.Fprintln(table, "\nPART OF\tgrowth\tbefore\tafter\twhat")
	}
	for _, c := range r.Parts {
		what := printable(c.What)
		if c.Scope != "" {
			what += fmt.Sprintf(" in %q", c.Scope)
		}
		if c.Site != "" {
			what += ", made at " + printable(c.Site)
		}
		if c.Meter == "go_bytes" {
			what += " (sampled)"
		}
		fmt.Fprintf(table, "%s\t%+d\t%d\t%d\t%s\n", printable(c.Meter), c.Growth, c.Before, c.After, what)
	}
	if len(r.Unavailable) > 0 {
		fmt.Fprintln(table, "\nUnavailable in one snapshot or both:", strings.Join(r.Unavailable, ", "))
	}
	if len(r.advice) > 0 {
		fmt.Fprintln(table, "\n"+strings.Join(r.advice, "\n"))
	}
	return table.Flush()
}

// printable quotes text from a file if a terminal would take any of it for a command.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
