// Crypt is a small indoor game: a knight fights down through torchlit floors, each of which loads
// and bakes unseen under a memory cap. It makes its own assets. With -frames it plays itself, and
// proves that its memory stays flat.
//
// To read it, start at game.go, which is one frame, floor.go, which loads one floor, and light.go, which lights it.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"os"

	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/window"
)

const (
	exitFlat = iota
	exitGrew
	exitCouldNotRun
	exitInconclusive
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (exitCode int) {
	o, err := parseOptions(args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return exitFlat
	}
	var found leaktest.Verdict
	if err == nil {
		found, err = open(o, stdout)
	}
	switch {
	case err != nil:
		fmt.Fprintln(stderr, "crypt:", err)
		return exitCouldNotRun
	case found == leaktest.Grew:
		return exitGrew
	case found == leaktest.Inconclusive:
		return exitInconclusive
	}
	return exitFlat
}

func rendererConfig(o options) render3d.Config {
	return render3d.Config{
		Width: o.size.X, Height: o.size.Y, MemoryCapBytes: memoryCap(o.size), TextureBudgetBytes: 16 << 20,
		LampAtlasSide: qualityFor(o.size.Y).lampAtlasSide, DecalAtlasSide: 256,
	}
}

// open runs the game from start to end, in a window or without. Only -frames gives a verdict.
func open(o options, stdout io.Writer) (found leaktest.Verdict, err error) {
	config := rendererConfig(o)
	var win *window.Window
	if !o.headless {
		if win, err = window.Open(window.Config{Title: "Crypt", Width: o.size.X, Height: o.size.Y}); err != nil {
			return "", fmt.Errorf("%w (-headless needs no window)", err)
		}
		defer win.Close()
		config.Surface = win
		if config.MemoryCapBytes, err = windowMemoryCap(win); err != nil {
			return "", err
		}
	}
	r, err := render3d.New(config)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	g, err := newGame(r, o)
	if err != nil {
		return "", err
	}
	defer g.scope.Release()
	g.capBytes = config.MemoryCapBytes

	switch {
	case o.frames > 0:
		var v verdict
		if v, err = judge(g, win); err == nil {
			found, err = v.Verdict, v.write(stdout, o.json)
		}
	case win != nil:
		err = play(g, win)
	}
	if err != nil || o.shot == "" && (win != nil || o.frames > 0) {
		return found, err
	}
	return found, shoot(g, o)
}

// shoot draws one more frame, and writes it if -shot asks for it. That picture has the full quality, even
// on a software device. It is of a fight, unless someone was playing.
func shoot(g *game, o options) error {
	if o.shot != "" {
		if g.repeatable {
			if err := g.stageFight(); err != nil {
				return err
			}
		}
		g.setQuality(qualityFor(o.size.Y))
		if err := g.r.SettleTextures(&g.frame); err != nil {
			return err
		}
	}
	picture, err := g.r.Capture(&g.frame)
	if err != nil || o.shot == "" {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(o.shot, encoded.Bytes(), 0o666)
}
