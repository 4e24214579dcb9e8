// Package gltf reads one scene of a glTF 2.0 file into an [asset.Document].
//
// Reading has two phases. The first checks every reference and range, charges all that will be made
// against the [Limits], and queues the work. Only the second decodes vertices, keyframes and pixels.
package gltf

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/filerange"
)

// Options says what to read, and how. The zero value reads the default scene and makes repairs.
type Options struct {
	Scene     *int // nil: the default scene, or scene 0 where none is named
	Strict    bool // a repair is an error
	PreferDDS bool // use a .dds beside a PNG or JPEG
	Limits    Limits
	// Streamed keeps only the small mips of each image, with a texfile.Source for the rest. Other goroutines
	// then use fsys too. Digests must be set if such images' digests are needed.
	Streamed, Digests bool
	// Supplied reports whether the caller has the external image at a path in the file system. Such an
	// image is not read, need not exist, and has nil Pixels. It is asked at most once about a path,
	// and may be asked about each way to read one URI.
	Supplied func(path string) bool
	// Progress is called for each piece decoded, from 0 up to total, which does
	// not change.
	Progress func(done, total int)
}

// A reader is the state of one Read.
type reader struct {
	ctx     context.Context
	options Options
	report
	budget
	files folder
	json  root
	bin   *buffer // a GLB's binary chunk
	doc   asset.Document

	// These hold what has been planned, by its index in the file.
	buffers   map[int]*buffer
	views     map[int]*view
	accessors map[int]*accessor
	meshes    map[int]*mesh
	materials map[int]material
	images    map[int]int
	skins     map[int]int
	lights    map[int][]int // the document's, one for each node
	nodes     []int         // the document's index, or -1

	geometries       map[string]*geometry
	imageSources     map[imageSource]int
	tracks           map[trackKey][]float32
	properties       map[propertyID]int
	swappedMaterials map[int]int // by the document's index; see swapUVSlots

	accessorSlab slab[accessor]
	viewSlab     slab[view]
	trackSlab    slab[float32]

	steps    []func() error // decoding, in order
	pictures []picture

	dracoStreams dracoStreams

	// These are for reading by range.
	whole      filerange.Range // the model's file
	start      []byte          // what has been read of it
	searchFrom int             // in start
	opened     *buffer
}

// Read reads a .gltf or .glb file, and the files that its scene needs, from fsys and nowhere else.
//
// An error is one line that starts with name. It matches [ErrInvalid], [ErrUnsupported], [ErrLimit],
// [fs.ErrNotExist] or ctx.Err(). Only the calling goroutine uses the functions in o, and fsys
// unless images are streamed. No other is left running.
func Read(ctx context.Context, fsys fs.FS, name string, o Options) (*asset.Document, error) {
	r := &reader{
		ctx: ctx, options: o,
		report:  report{strict: o.Strict},
		budget:  budget{limits: o.Limits.withDefaults()},
		buffers: map[int]*buffer{}, views: map[int]*view{}, accessors: map[int]*accessor{},
		materials: map[int]material{}, images: map[int]int{}, skins: map[int]int{},
		imageSources: map[imageSource]int{}, tracks: map[trackKey][]float32{},
		lights: map[int][]int{}, properties: map[propertyID]int{}, swappedMaterials: map[int]int{},
	}
	r.files = newFolder(fsys, name, &r.budget)
	defer r.closeBuffer()
	for _, phase := range []func() error{r.parse, r.nameVariants, r.planScene, r.planClips, r.decode} {
		err := ctx.Err()
		if err == nil {
			err = phase()
		}
		if err == nil {
			err = r.refusal
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", oneLine(name), err)
		}
	}
	doc := r.doc // a copy, since a pointer into the reader would keep the file's bytes alive
	doc.Warnings = r.warnings
	return &doc, nil
}

// later queues a step for the second phase.
func (r *reader) later(step func() error) { r.steps = append(r.steps, step) }

// decode runs the queued steps while other goroutines decode the images and the Draco streams.
func (r *reader) decode() error {
	pool := r.startDecoding()
	defer pool.stop()
	stopDraco := r.dracoStreams.start(r.ctx, r.dataBytesLeft())
	defer stopDraco()
	done, total := -1, len(r.steps)+len(r.pictures)
	advance := func() {
		if done++; r.options.Progress != nil {
			r.options.Progress(done, total)
		}
	}
	advance()
	for steps := r.steps; done < total; advance() {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if len(steps) > 0 && len(pool.finished) == 0 {
			if err := steps[0](); err != nil {
				return err
			}
			steps = steps[1:]
			continue
		}
		select {
		case <-r.ctx.Done():
			return r.ctx.Err()
		case err := <-pool.finished:
			if err != nil {
				pool.stop()
				return r.collectImages()
			}
		}
	}
	return r.collectImages()
}
