package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
)

const usage = `Usage: crypt [flags]

Fight down through a crypt. Click to walk, and click a monster to strike it. Walk into armour to put
it on, and down the stairs to the next floor. M shows the memory panel, F11 fills the screen and Esc quits.

With -frames it plays itself, and ends with a verdict on whether memory grew.
Exit 0: flat. Exit 1: something grew. Exit 2: it could not run. Exit 3: growth stayed in doubt.

`

type options struct {
	headless, json      bool
	frames, floor       int
	size                image.Point
	shot, assets, plant string
}

// parseOptions returns flag.ErrHelp once it has written the help.
func parseOptions(args []string, help io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("crypt", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.headless, "headless", false, "open no window; without -frames, draw only the opening frame")
	flags.IntVar(&o.frames, "frames", 0, fmt.Sprintf("play `N` frames unaided and judge growth; a verdict takes at least %d, and a short run plays on while in doubt", (warmUpLaps+fewestLaps)*fewestLapFrames))
	size := flags.String("size", "1280x720", "the picture's size, as `WxH`; a smaller one is drawn in less detail")
	flags.StringVar(&o.shot, "shot", "", "write a frame of play to `OUT.png`")
	flags.StringVar(&o.assets, "assets", "", "take models from `DIR`, which has KayKit's characters/ and props/")
	flags.BoolVar(&o.json, "json", false, "write the verdict as a line of JSON")
	flags.IntVar(&o.floor, "floor", 1, fmt.Sprintf("the floor to start on, from 1 to %d", len(plans)))
	flags.StringVar(&o.plant, "plant", "", "with -frames, leak a `KIND` in each: record (an actor) or go (16 B of Go heap)")
	if err = flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
	}
	if err != nil {
		return o, err
	}

	width, height, _ := strings.Cut(*size, "x")
	var badWidth, badHeight error
	o.size.X, badWidth = strconv.Atoi(width)
	o.size.Y, badHeight = strconv.Atoi(height)
	switch {
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case badWidth != nil || badHeight != nil || o.size.X < 1 || o.size.Y < 1:
		err = fmt.Errorf("-size %q is not a width and a height, such as 1280x720", *size)
	case o.frames < 0:
		err = fmt.Errorf("-frames %d is negative", o.frames)
	case o.floor < 1 || o.floor > len(plans):
		err = fmt.Errorf("-floor %d is not from 1 to %d", o.floor, len(plans))
	case o.plant != "" && o.plant != "record" && o.plant != "go":
		err = fmt.Errorf("-plant %q is not record or go", o.plant)
	case o.plant != "" && o.frames == 0:
		err = errors.New("-plant needs -frames")
	}
	return o, err
}
