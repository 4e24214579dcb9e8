// Steady drives a real Vulkan device through thousands of rounds, and shows that nothing grew.
//
//	go run ./examples/steady [-only a,b] [-rounds N] [-model FILE] [-plant KIND] [-report FILE.html] [-json]
//
// It is a table of scenarios, each judged by package leaktest as a game's own would be. It exits
// with 0 if all were flat, 1 if something grew, 2 if it could not run, and 3 if growth stayed in
// doubt or a planted leak was not caught.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/plateau/plateau/leaktest"
)

const (
	exitFlat = iota
	exitGrew
	exitCouldNotRun
	exitInconclusive
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	o, err := parseOptions(args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return exitFlat
	}
	var outcomes []*outcome
	if err == nil {
		outcomes, err = runScenarios(o, stdout, stderr)
	}
	if err != nil {
		fmt.Fprintln(stderr, "steady:", strings.ReplaceAll(err.Error(), "\n", "; "))
		return exitCouldNotRun
	}
	return exitStatus(outcomes)
}

func exitStatus(outcomes []*outcome) int {
	switch {
	case len(namesWith(leaktest.Grew, outcomes)) > 0:
		return exitGrew
	case len(namesWith(leaktest.Inconclusive, outcomes)) > 0:
		return exitInconclusive
	}
	return exitFlat
}

func runScenarios(o *options, stdout, stderr io.Writer) (outcomes []*outcome, err error) {
	for i, s := range o.scenarios {
		if o.json {
			fmt.Fprintf(stderr, "%s (%d of %d)\n", s.name, i+1, len(o.scenarios))
		}
		result, err := measure(s, o)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		outcomes = append(outcomes, result)
		if o.json {
			err = printJSON(stdout, result)
		} else {
			err = printRow(stdout, result, i == 0)
		}
		if err != nil {
			return nil, err
		}
	}
	if !o.json {
		printVerdict(stdout, outcomes)
	}
	if o.reportPath != "" {
		err = writeReport(o.reportPath, outcomes)
	}
	return outcomes, err
}
