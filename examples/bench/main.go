// Bench times Plateau on one scene, through the public API. Figures are medians.
//
//	go run ./examples/bench -scene moving -actors 100000
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"runtime/pprof"
	"sync/atomic"

	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/wholefile"
	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

// A scene is built once, and then stepped before each frame.
type scene struct {
	actors, frames int         // by default
	size           image.Point // of the picture; zero for 640×360
	build          func(r *render3d.Renderer, scope vkmem.Scope, actors int, frame *render3d.Frame) (step func(frame int) error, err error)
}

var scenes = map[string]scene{
	"moving":      {actors: 10_000, frames: 30, build: buildMoving},
	"static":      {actors: 100_000, frames: 100, build: buildStatic},
	"town":        {actors: 20_000, frames: 30, build: buildTown},
	"wall":        {actors: 20_000, frames: 30, build: buildWall},
	"wall-all":    {actors: 20_000, frames: 30, build: buildUnculledWall},
	"materials":   {actors: 10_000, frames: 60, build: buildMaterials},
	"crowd":       {actors: 1000, frames: 20, build: buildCrowd},
	"foliage":     {actors: 1_000_000, frames: 300, build: buildFoliage},
	"lamps":       {actors: 64, frames: 60, build: rooms{shadows: true, walking: true}.build},
	"lamps-still": {actors: 64, frames: 60, build: rooms{shadows: true}.build},
	"lamps-plain": {actors: 64, frames: 60, build: rooms{walking: true}.build},
	"gallery":     {actors: galleryPaintings, frames: galleryFrames, build: buildGallery},
	"load":        {actors: 12, frames: 5},
}

// A result is one line of output.
type result struct {
	Scene            string  `json:"scene"`
	Actors           int     `json:"actors"`
	FrameMS          float64 `json:"frame_ms"`
	CPUMS            float64 `json:"cpu_ms"`
	GoAllocsPerFrame float64 `json:"go_allocs_per_frame"`

	EngineMS           *float64 `json:"engine_ms"` // It is null where it cannot be measured.
	CPUWorstMS         float64  `json:"cpu_worst_ms,omitempty"`
	CPUP99MS           float64  `json:"cpu_p99_ms,omitempty"`
	Draws              int      `json:"draws,omitempty"`
	LampFaces          int      `json:"lamp_faces"`
	LampDraws          int      `json:"lamp_draws"`
	DrawsAndBinds      int64    `json:"draws_and_binds,omitempty"`
	Instances          int      `json:"instances,omitempty"`
	BytesPerActor      float64  `json:"bytes_per_actor,omitempty"`
	DeviceBytes        int64    `json:"device_bytes,omitempty"` // in use after the last frame
	StreamedBytes      int64    `json:"streamed_bytes,omitempty"`
	StillUploadBytes   *int64   `json:"still_upload_bytes,omitempty"`
	PeakAllocatedBytes int64    `json:"peak_allocated_bytes,omitempty"` // as counted at vkAllocateMemory
	DecodeMS           float64  `json:"decode_ms,omitempty"`
	ImagesMS           float64  `json:"serial_images_ms,omitempty"`
	Device             string   `json:"device"`
}

type options struct {
	scene, picture, profile string
	actors, frames          int
	json, calls             bool
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func run(args []string, stdout io.Writer) error {
	var o options
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.StringVar(&o.scene, "scene", "moving", "the `name` of a scene:\n"+
		"moving   a grid of cubes, each given a new transform every frame\n"+
		"static   a far larger grid that stands still, with about 1,200 cubes in view\n"+
		"town     houses of 500 meshes and 200 materials, with shadows, under a moving camera\n"+
		"wall     the town from the street, behind a wall that hides nine tenths of the view\n"+
		"wall-all the same without occlusion culling\n"+
		"materials  moving cubes, while 20 new kinds of material come into view\n"+
		"crowd    skinned actors, each blending two clips at its own time\n"+
		"foliage  streamed instances under a moving camera\n"+
		"lamps    rooms, each with a lamp that casts shadows, and one actor that walks\n"+
		"lamps-still  the same with nothing moving\n"+
		"lamps-plain  the same as lamps, with lights that cast none\n"+
		"gallery  a walk past 2 GiB of streamed paintings, under a cap of 256 MiB\n"+
		"effect-NAME  moving cubes at 1920×1080 with an effect: none, agx, vignette, dither, grading, bloom, exposure, taa, ao, pass or all\n"+
		"load     a level of textured models, loaded once for each frame\n")
	flags.IntVar(&o.actors, "actors", 0, "how many cubes, houses, rooms, actors, instances, paintings or models (default: the scene's own)")
	flags.IntVar(&o.frames, "frames", 0, "how many frames to time, after five of warm-up (default: the scene's own)")
	flags.StringVar(&o.picture, "o", "", "write the last frame to this PNG `file`")
	flags.StringVar(&o.profile, "cpuprofile", "", "write a CPU profile to this `file`")
	flags.BoolVar(&o.calls, "calls", false, "count the draws and binds that reach the driver in a frame, which spoils the times")
	flags.BoolVar(&o.json, "json", false, "print one line of JSON")
	if err := flags.Parse(args); err != nil {
		return err
	}
	s, ok := scenes[o.scene]
	switch {
	case !ok:
		return fmt.Errorf("there is no scene %q: see -h", o.scene)
	case o.actors < 0 || o.frames < 0 || flags.NArg() > 0:
		return errors.New("-actors and -frames cannot be negative, and there are no other arguments")
	}
	o.actors, o.frames = cmp.Or(o.actors, s.actors), cmp.Or(o.frames, s.frames)
	var profile bytes.Buffer
	if o.profile != "" {
		if err := pprof.StartCPUProfile(&profile); err != nil {
			return err
		}
	}
	figures, err := bench(s, o)
	if o.profile != "" {
		if pprof.StopCPUProfile(); err == nil {
			err = wholefile.Write(o.profile, profile.Bytes())
		}
	}
	if err != nil {
		return err
	}
	if o.json {
		return json.NewEncoder(stdout).Encode(figures)
	}
	_, err = fmt.Fprintf(stdout, "%s, %d actors, on %s\nframe %.3f ms, game thread %.3f ms, %d draws, %.2f Go allocations a frame\n",
		o.scene, o.actors, figures.Device, figures.FrameMS, figures.CPUMS, figures.Draws, figures.GoAllocsPerFrame)
	if o.calls {
		_, err = fmt.Fprintf(stdout, "%d draws and binds reach the driver\n", figures.DrawsAndBinds)
	}
	if figures.DecodeMS > 0 {
		_, err = fmt.Fprintf(stdout, "decoding %.1f ms; its images, one after another, %.1f ms\n", figures.DecodeMS, figures.ImagesMS)
	}
	return err
}

func bench(s scene, o options) (figures result, err error) {
	var calls *atomic.Int64
	if o.calls {
		var undo func()
		calls, undo = simulate.CountDrawsAndBinds()
		defer undo()
	}
	size := cmp.Or(s.size, image.Pt(640, 360))
	config := render3d.Config{Width: size.X, Height: size.Y, Samples: 1, Anisotropy: 1, BackgroundPipelines: o.scene == "materials"}
	if o.scene == "gallery" {
		peak, undo := simulate.PeakAllocatedBytes()
		defer undo()
		defer func() { figures.PeakAllocatedBytes = peak.Load() }()
		config.MemoryCapBytes = galleryCapBytes
	}
	r, err := render3d.New(config)
	if err != nil {
		return figures, err
	}
	scope := r.NewScope(o.scene)
	defer func() {
		scope.Release()
		err = errors.Join(err, r.Close())
	}()
	figures = result{Scene: o.scene, Actors: o.actors, Device: r.Info().Device}
	frame := cubeFrame()
	if s.build == nil {
		err = timeLoads(r, scope, &frame, o, &figures)
	} else {
		err = timeFrames(r, scope, &frame, s, o, &figures)
	}
	if err == nil && o.scene == "gallery" {
		err = standStill(r, &frame, &figures)
	}
	if err == nil && o.calls {
		calls.Store(0)
		err = errors.Join(r.Render(&frame), r.Finish())
		figures.DrawsAndBinds = calls.Load()
	}
	if err != nil || o.picture == "" {
		return figures, err
	}
	picture, err := r.Capture(&frame)
	if err != nil {
		return figures, err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return figures, err
	}
	return figures, wholefile.Write(o.picture, encoded.Bytes())
}
