// Viewer shows a glTF model in a window, plays its clips, and shows what it costs in memory.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"

	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/window"
)

const usage = `Usage: viewer [-frames N] [-size WxH] [-shot OUT.png] [FILE]

Shows a .gltf or .glb file, and reloads it when it changes. Drop another on the window to open it.

%s

Exit 0: closed. Exit 1: FILE was refused. Exit 2: it could not run.

`

type options struct {
	frames uint
	size   image.Point
	shot   string
}

func main() {
	o := options{size: image.Pt(1280, 720)}
	flags := flag.NewFlagSet("viewer", flag.ExitOnError)
	flags.UintVar(&o.frames, "frames", 0, "present `N` frames and exit")
	flags.StringVar(&o.shot, "shot", "", "write the last frame to `OUT.png`")
	flags.Func("size", "the window's size, as `WxH` (default 1280x720)", func(text string) error {
		if _, err := fmt.Sscanf(text+"\n", "%dx%d\n", &o.size.X, &o.size.Y); err != nil || min(o.size.X, o.size.Y) < 1 {
			return errors.New("want a width and a height, such as 1280x720")
		}
		return nil
	})
	flags.Usage = func() {
		fmt.Fprintf(flags.Output(), usage, controls)
		flags.PrintDefaults()
	}
	_ = flags.Parse(os.Args[1:]) // it exits on an error
	if flags.NArg() > 1 {
		exit(2, fmt.Errorf("want one file, after the flags, but got %q", flags.Args()))
	}

	var (
		source decoding
		first  *model.Document
	)
	if flags.NArg() == 1 {
		source = startDecoding(flags.Arg(0))
		file := <-source.done
		if file.err != nil {
			exit(1, file.err)
		}
		if sameFile(flags.Arg(0), o.shot) {
			exit(2, fmt.Errorf("%s is the model: give -shot another file", o.shot))
		}
		first = file.doc
	}
	if err := run(o, source, first); errors.Is(err, model.ErrUnsupported) || errors.Is(err, model.ErrLimit) || errors.Is(err, model.ErrInvalid) {
		exit(1, err)
	} else if err != nil {
		exit(2, err)
	}
}

func exit(code int, err error) {
	fmt.Fprintln(os.Stderr, "viewer:", err)
	os.Exit(code)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// run shows doc, or the sample if that is nil.
func run(o options, source decoding, doc *model.Document) (err error) {
	win, err := window.Open(window.Config{Title: title, Width: o.size.X, Height: o.size.Y})
	if err != nil {
		return err
	}
	defer win.Close()
	r, err := render3d.New(render3d.Config{Surface: win})
	if err != nil {
		return err
	}
	v := newViewer(win, r)
	defer func() {
		v.release()
		err = errors.Join(err, r.Close())
	}()
	if err := v.begin(source, doc); err != nil {
		return err
	}
	for frame := uint(1); ; frame++ {
		last := !win.Poll() || win.Pressed(window.KeyEscape) || frame == o.frames
		if err := v.update(); err != nil {
			return err
		}
		if last && o.shot != "" {
			return writeShot(r, &v.frame, o.shot)
		}
		if err := v.render(); err != nil || last {
			return err
		}
	}
}

func writeShot(r *render3d.Renderer, frame *render3d.Frame, path string) error {
	picture, err := r.Capture(frame)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
