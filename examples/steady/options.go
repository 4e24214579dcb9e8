package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
)

const mostRounds = 1_000_000_000

type options struct {
	scenarios  []scenario
	rounds     int // 0 for each scenario's own number
	model      modelFile
	plant      *plantKind // nil for none
	reportPath string
	json       bool
}

// parseOptions refuses all that it can before the first scenario starts.
func parseOptions(args []string, help io.Writer) (*options, error) {
	o := &options{scenarios: scenarios, model: character()}
	flags := flag.NewFlagSet("steady", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("only", "run only the scenarios `a,b`", o.setScenarios)
	flags.Func("rounds", "play `N` rounds in each window, in place of each scenario's own number;\nthe warm-up is never shortened", o.setRounds)
	flags.Func("plant", "leak on purpose, once a round, to see a meter catch it; `KIND` is one of"+plantHelp(), o.setPlant)
	modelPath := flags.String("model", "", "use this glTF `FILE` in the scenarios gltf, model and actor")
	flags.StringVar(&o.reportPath, "report", "", "also write a page with a plot of every meter to `FILE.html`")
	flags.BoolVar(&o.json, "json", false, "print a line of JSON for each scenario, in place of the table")

	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		printUsage(help, flags)
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%w (see -h)", err)
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q (see -h)", flags.Arg(0))
	}
	if *modelPath != "" {
		var err error
		if o.model, err = onDisk(*modelPath); err != nil {
			return nil, err
		}
		o.model.chosen = true
		if _, err = o.model.decode(context.Background()); err != nil {
			return nil, err
		}
	}
	if o.reportPath != "" {
		if err := checkWritable(o.reportPath); err != nil {
			return nil, fmt.Errorf("-report: %w", err)
		}
	}
	return o, nil
}

// checkWritable leaves the file as it was, or absent.
func checkWritable(path string) error {
	_, absent := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil || !errors.Is(absent, fs.ErrNotExist) {
		return err
	}
	return os.Remove(path)
}

func (o *options) setScenarios(list string) error {
	var known []string
	for _, s := range scenarios {
		known = append(known, s.name)
	}
	o.scenarios = nil
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		i := slices.Index(known, name)
		if i < 0 {
			return fmt.Errorf("there is no scenario %q; there are %s", name, strings.Join(known, ", "))
		}
		if !slices.ContainsFunc(o.scenarios, func(s scenario) bool { return s.name == name }) {
			o.scenarios = append(o.scenarios, scenarios[i])
		}
	}
	return nil
}

func (o *options) setRounds(text string) (err error) {
	if o.rounds, err = strconv.Atoi(text); err != nil || o.rounds < 1 || o.rounds > mostRounds {
		return fmt.Errorf("want a whole number from 1 to %d", mostRounds)
	}
	return nil
}

func (o *options) setPlant(name string) error {
	var known []string
	for i, kind := range plantKinds {
		if kind.name == name {
			o.plant = &plantKinds[i]
			return nil
		}
		known = append(known, kind.name)
	}
	return fmt.Errorf("want one of %s", strings.Join(known, ", "))
}

func printUsage(w io.Writer, flags *flag.FlagSet) {
	fmt.Fprint(w, `Usage: steady [-only a,b] [-rounds N] [-model FILE] [-plant KIND] [-report FILE.html] [-json]

Steady shows that the renderer's memory stays flat. Each scenario warms up, then plays three windows
of its rounds and reads every meter after each. Where growth is in doubt, it plays more.

`)
	flags.SetOutput(w)
	flags.PrintDefaults()
	fmt.Fprint(w, "\nScenarios, with the rounds in a window:\n")
	for _, s := range scenarios {
		fmt.Fprintf(w, "  %-12s %5d  %s\n", s.name, s.rounds, s.about)
	}
	fmt.Fprint(w, "\nExit status: 0 all flat, 1 something grew, 2 it could not run,\n3 inconclusive: some growth stayed in doubt, or a -plant was not caught.\n")
}
