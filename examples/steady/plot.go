package main

import (
	"fmt"
	"math"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/plateau/plateau/leaktest"
)

// The size of a plot's viewBox in report.html, and the room left above and below its line.
const plotWidth, plotHeight, plotMargin = 260, 80, 8

type point struct{ X, Y float64 }

// A plot is one meter over the rounds. It has no points if the meter is unavailable.
type plot struct {
	Title, Unit string
	Leaks       bool
	Least, Most int64
	LastRound   int
	WarmUpWidth float64
	Passing     string // as the points of an SVG polyline
	Settled     string
	Dots        []point
}

func newPlot(r *leaktest.Result, m leaktest.Meter, title, unit string) plot {
	p := plot{Title: title, Unit: unit, Least: math.MaxInt64, Most: math.MinInt64, LastRound: roundsPlayed(r)}
	p.Leaks = anyIn(m, r.Findings)
	samples := slices.DeleteFunc(slices.Clone(r.Samples), func(s leaktest.Sample) bool { return !s.Of(m).Available })
	for _, s := range samples {
		p.Least, p.Most = min(p.Least, s.Of(m).Value), max(p.Most, s.Of(m).Value)
	}
	x := func(round int) float64 { return math.Round(10*plotWidth*float64(round)/float64(p.LastRound)) / 10 }
	p.WarmUpWidth = x(r.WarmUpRounds)
	for _, s := range samples {
		depth := 0.5
		if p.Most > p.Least {
			depth = float64(p.Most-s.Of(m).Value) / float64(p.Most-p.Least)
		}
		at := point{x(s.Round), math.Round(plotMargin + depth*(plotHeight-2*plotMargin))}
		pair := fmt.Sprintf("%g,%g ", at.X, at.Y)
		if s.Settled {
			p.Settled, p.Dots = p.Settled+pair, append(p.Dots, at)
		} else {
			p.Passing += pair
		}
	}
	return p
}

// figure writes a number with separators between its thousands.
func figure(n int64) string { return message.NewPrinter(language.English).Sprint(n) }
