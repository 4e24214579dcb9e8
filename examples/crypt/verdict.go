package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/window"
)

// A verdict is what a tour found. A round is a frame, and a window is a lap.
type verdict struct {
	Scenario         string             `json:"scenario"`
	Rounds           int                `json:"rounds"` // in each window
	Frames           int                `json:"frames"` // in all
	Pass             bool               `json:"pass"`
	Verdict          leaktest.Verdict   `json:"verdict"`
	GoAllocsPerRound float64            `json:"go_allocs_per_round"`
	Growth           leaktest.Figures   `json:"growth"`
	Findings         []leaktest.Finding `json:"findings"`
	Doubts           []leaktest.Note    `json:"doubts,omitempty"`
	Notes            []leaktest.Note    `json:"notes,omitempty"`

	summary string // for a reader: the doubts, and what each meter could have shown
}

// judge has the game play itself, and compares the meters at the end of each lap. The window may be nil.
func judge(g *game, win *window.Window) (verdict, error) {
	// As in testing.AllocsPerRun: the runtime keeps caches for each processor, and refills them as goroutines move.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	t := newTour(g, g.options.frames)
	// A short tour plays on while growth is in doubt. A long one has laps enough, and plays no more.
	options := []leaktest.Option{leaktest.WarmUp(t.firstLapFrames + (warmUpLaps-1)*t.lapFrames)}
	if t.laps > fewestLaps {
		options = append(options, leaktest.ExtraWindows(t.laps-fewestLaps))
	}
	result, err := leaktest.Run(g.r, t.lapFrames, func() error {
		if win != nil && !win.Poll() {
			return errors.New("the window was closed before the verdict")
		}
		if err := errors.Join(g.fitMemoryCap(), g.plantLeak()); err != nil {
			return err
		}
		return t.playFrame()
	}, options...)
	if err != nil {
		return verdict{}, err
	}
	return verdict{
		Scenario: "crypt", Rounds: t.lapFrames, Frames: t.played, Pass: result.Verdict == leaktest.Flat, Verdict: result.Verdict,
		GoAllocsPerRound: float64(t.allocations) / float64(t.countedFrames),
		Growth:           result.Growth, Findings: result.Findings, Doubts: result.Doubts, Notes: result.Notes, summary: result.Summary(),
	}, nil
}

// A listNode takes 16 bytes of Go heap.
type listNode struct{ previous, _ *listNode }

var leakedNodes *listNode

// plantLeak makes the mistake that -plant asks for, to show that the verdict can fail.
func (g *game) plantLeak() error {
	switch g.options.plant {
	case "record":
		lost, err := g.kit.hero.newActor(g.scope)
		if err != nil {
			return err
		}
		lost.SetHidden(true)
	case "go":
		leakedNodes = &listNode{previous: leakedNodes}
	}
	return nil
}

func (v verdict) write(out io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(v)
	}
	word := string(v.Verdict)
	if !v.Pass {
		word = strings.ToUpper(word)
	}
	text := fmt.Sprintf("crypt: %s over %d frames, with %.3g Go allocations a frame\n%s\n", word, v.Frames, v.GoAllocsPerRound, v.summary)
	for _, finding := range v.Findings {
		text += fmt.Sprintln("leak:", finding)
	}
	_, err := io.WriteString(out, text)
	return err
}
