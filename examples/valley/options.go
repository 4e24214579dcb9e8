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

const usage = `Usage: valley [flags]

Walk around an endless valley. WASD walks, Shift runs, a drag or the arrows look about, T hurries
the day, L travels to the next level, M shows the memory panel, F11 fills the screen and Esc quits.

With -frames it plays itself, and ends with a verdict on whether memory grew.
Exit 0: flat. Exit 1: something grew. Exit 2: it could not run. Exit 3: growth stayed in doubt.

`

type options struct {
	headless, json, panel    bool
	frames, level, creatures int
	size                     image.Point
	shot, assets, plant      string
	density, hour            float32
}

// parseOptions returns flag.ErrHelp once it has written the help.
func parseOptions(args []string, help io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("valley", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.headless, "headless", false, "open no window; without -frames, draw only the opening frame")
	flags.IntVar(&o.frames, "frames", 0, fmt.Sprintf("play `N` frames unaided and judge growth; a verdict takes at least %d, and a short run plays on while in doubt", 4*fewestLapFrames))
	size := flags.String("size", "1280x720", "the picture's size, as `WxH`; a smaller one is drawn in less detail")
	flags.StringVar(&o.shot, "shot", "", "write the last frame to `OUT.png`")
	flags.StringVar(&o.assets, "assets", "", "take models from `DIR`, which has KayKit's characters/, nature/ and props/")
	flags.BoolVar(&o.json, "json", false, "write the verdict as a line of JSON")
	density := flags.Float64("density", 1, "scales the number of trees, rocks and plants, from 0 to 8")
	hour := flags.Float64("hour", 15.5, "the time of day at which a level opens, from 0 to 24")
	flags.IntVar(&o.level, "level", 0, "the level to start in: 0 is summer, 1 autumn and 2 winter")
	flags.IntVar(&o.creatures, "creatures", 14, "the most deer and birds at a time, up to 10000")
	flags.BoolVar(&o.panel, "panel", false, "start with the memory panel shown")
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
	o.density, o.hour = float32(*density), float32(*hour)
	switch {
	case flags.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case badWidth != nil || badHeight != nil || o.size.X < 1 || o.size.Y < 1:
		err = fmt.Errorf("-size %q is not a width and a height, such as 1280x720", *size)
	case o.frames < 0:
		err = fmt.Errorf("-frames %d is negative", o.frames)
	case !(o.density >= 0 && o.density <= 8):
		err = fmt.Errorf("-density %v is not from 0 to 8", *density)
	case !(o.hour >= 0 && o.hour <= 24):
		err = fmt.Errorf("-hour %v is not from 0 to 24", *hour)
	case o.level < 0 || o.level >= len(seasons):
		err = fmt.Errorf("-level %d is not from 0 to %d", o.level, len(seasons)-1)
	case o.creatures < 0 || o.creatures > 10000:
		err = fmt.Errorf("-creatures %d is not from 0 to 10000", o.creatures)
	case o.plant != "" && o.plant != "record" && o.plant != "go":
		err = fmt.Errorf("-plant %q is not record or go", o.plant)
	case o.plant != "" && o.frames == 0:
		err = errors.New("-plant needs -frames")
	}
	return o, err
}
