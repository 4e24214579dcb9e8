package model

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/gltf"
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/modeldata"
	"github.com/plateau/plateau/internal/resource"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/internal/table"
	"github.com/plateau/plateau/internal/texfile"
	"github.com/plateau/plateau/tex"
	"github.com/plateau/plateau/vkmem"
)

// The reasons for which a file is refused. A missing file matches fs.ErrNotExist.
var (
	// ErrInvalid means that a file is broken.
	ErrInvalid = tex.ErrInvalid
	// ErrUnsupported means that a file needs something that Plateau lacks.
	ErrUnsupported = tex.ErrUnsupported
	// ErrLimit means that a file asks for more than its [Limits] allow.
	ErrLimit = tex.ErrLimit
)

// A Loader reads glTF files. Its zero value reads the default scene, or scene 0 where none is named,
// and repairs what it can.
type Loader struct {
	Scene     *int // the index of the scene to read
	Strict    bool // a file that needs a repair is refused
	PreferDDS bool // use a .dds that lies beside a PNG or JPEG
	Limits    Limits

	// Streamed keeps only each texture's mips of up to 64 texels a side. The larger ones are read again as views need
	// them, within the renderer's texture budget. The file system must then last as long as the model, and be safe for
	// concurrent use. Limits.FileBytes and Limits.DecodedBytes then bound each image, and not their sum.
	Streamed bool

	// Pickable keeps the triangles on the host, for rays and [Model.Geometry], and the alpha of each base colour
	// map that masks or blends. Rays pass through a model that is loaded without it.
	Pickable bool

	// Textures is asked for each image that is a file of its own, by its path in the file system. An
	// image that it supplies is not read, so that many models can share one atlas. It runs on the
	// goroutine that decodes, and the handle must still be valid when the model is uploaded.
	Textures func(path string) (texture tex.Texture, ok bool)

	// TextureSet, unless it is zero, keeps one texture for each distinct image of the models that are
	// loaded with it. It must still be valid when they are uploaded.
	TextureSet TextureSet

	// Progress is called for each piece decoded, on the goroutine that decodes.
	Progress func(done, total int)
}

// Limits bound what a file may ask for. Each is checked before memory is allocated, and a zero field
// takes the default given beside it.
type Limits struct {
	FileBytes    int64 // read from the model and the files that it names, together; 2 GiB
	DecodedBytes int64 // of pixels, vertices, keyframes and instances; 2 GiB
	Expansion    int   // decoded bytes, besides pixels and the first 128 MiB, for each byte read; 256
	ImageSide    int   // texels along either side of an image; 16,384
	Nodes        int   // in the file; 1,048,576
	Parts        int   // primitives in the scene, counting each node and GPU instance; 4,194,304
	Depth        int   // of JSON arrays and objects, one inside another; 512
	Objects      int   // JSON objects, attributes and entries of lists that are not of numbers; 2,097,152
	Elements     int   // JSON values of every kind; 16,777,216
}

// A Document is a decoded file, on the host. It never changes, and can be uploaded any number of
// times. Dropping it frees it.
type Document struct {
	file     string
	packed   *modeldata.Packed
	supplied map[string]tex.Texture
	set      TextureSet
	digests  []texfile.Digest // by image, if there is a set
}

// Load reads a .gltf or .glb file with the zero [Loader], and uploads it.
func Load(scope vkmem.Scope, fsys fs.FS, name string) (Model, error) {
	return Loader{}.Load(scope, fsys, name)
}

// Decode reads a .gltf or .glb file with the zero [Loader].
func Decode(ctx context.Context, fsys fs.FS, name string) (*Document, error) {
	return Loader{}.Decode(ctx, fsys, name)
}

// Load reads a file and uploads all of it before it returns, so that the next frame draws it. The
// model is named after the file.
func (l Loader) Load(scope vkmem.Scope, fsys fs.FS, name string) (Model, error) {
	if err := scope.Err(); err != nil {
		return Model{}, fmt.Errorf("model: %s: %w", name, err)
	}
	doc, err := l.Decode(context.Background(), fsys, name)
	if err != nil {
		return Model{}, err
	}
	return doc.upload(scope, true)
}

// Decode reads a file, and the files that it names, from fsys and nowhere else. It is safe from any
// goroutine, and decodes images in parallel. When ctx ends it returns ctx's error and leaves nothing.
func (l Loader) Decode(ctx context.Context, fsys fs.FS, name string) (*Document, error) {
	doc := &Document{file: name, supplied: map[string]tex.Texture{}}
	options := gltf.Options{Scene: l.Scene, Strict: l.Strict, PreferDDS: l.PreferDDS, Limits: gltf.Limits(l.Limits), Progress: l.Progress}
	options.Streamed, options.Digests = l.Streamed, l.TextureSet != TextureSet{}
	if l.Textures != nil {
		options.Supplied = func(path string) (ok bool) {
			doc.supplied[path], ok = l.Textures(path)
			return ok
		}
	}
	read, err := gltf.Read(ctx, fsys, name, options)
	if err != nil {
		return nil, fmt.Errorf("model: %w", err)
	}
	if doc.packed, err = modeldata.Pack(ctx, read); err == nil && l.Pickable {
		err = doc.packed.MakePickable(ctx, read.Geometries)
	}
	if err != nil {
		return nil, fmt.Errorf("model: %s: %w", name, err)
	}
	if doc.set = l.TextureSet; doc.set != (TextureSet{}) {
		doc.digests = make([]texfile.Digest, len(doc.packed.Images))
		for i, image := range doc.packed.Images {
			if image.Pixels != nil {
				doc.digests[i] = image.Pixels.Digest()
			}
		}
	}
	return doc, nil
}

// Warnings lists the repairs that were made to the file, and the extensions that were ignored.
func (d *Document) Warnings() []string {
	if d == nil || d.packed == nil {
		return nil
	}
	return slices.Clone(d.packed.Structure.Warnings)
}

// Upload makes a model whose data is sent over the coming frames. The handle works at once, and the
// model is drawn when all of it is in; the scope says how much is pending. Releasing the model
// cancels the rest.
func Upload(scope vkmem.Scope, doc *Document) (Model, error) {
	if doc == nil || doc.packed == nil {
		return Model{}, errors.New("model: there is no document to upload")
	}
	return doc.upload(scope, false)
}

func (d *Document) upload(scope vkmem.Scope, now bool) (Model, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		supplied := make([]table.Ref, len(d.packed.Images))
		for i, image := range d.packed.Images {
			if image.Pixels == nil {
				slot, err := s.Resources.Textures.Resolve(seal.Open(d.supplied[image.Path]))
				if err != nil {
					return ledger.Handle{}, fmt.Errorf("the texture supplied for %q: %w", image.Path, err)
				}
				supplied[i] = table.RefTo(slot)
			}
		}
		set, err := table.RefOf(s.Resources.TextureSets.Table, seal.Open(d.set))
		if err != nil {
			return ledger.Handle{}, err
		}
		name := strings.Clone(strings.TrimSuffix(path.Base(d.file), path.Ext(d.file)))
		return s.Resources.UnpackModel(seal.Open(scope), name, d.packed, supplied, resource.Sharing{Set: set, Digests: d.digests}, now)
	})
	if err != nil {
		return Model{}, fmt.Errorf("model: %s: %w", d.file, err)
	}
	return Model{seal.Put(h)}, nil
}
