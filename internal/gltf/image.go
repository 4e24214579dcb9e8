package gltf

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/plateau/plateau/internal/asset"
	"github.com/plateau/plateau/internal/texfile"
)

// An imageSource is where an image's bytes are, so that two images from one place are decoded once.
type imageSource struct {
	path, dataURI string
	view          *view
	stored        *rangeJSON // in place of view, for a streamed image
}

// image plans an image, and returns its index in the document.
func (r *reader) image(from place, index int) (int, error) {
	if known, ok := r.images[index]; ok {
		return known, nil
	}
	if err := from.refers(index, "images", len(r.json.Images)); err != nil {
		return 0, err
	}
	at, j := item("images", index), &r.json.Images[index]
	source := imageSource{stored: r.storedView(j.BufferView)}
	var err error
	name := at.String()
	switch {
	case source.stored != nil:
	case j.BufferView != nil:
		source.view, err = r.view(at.dot("bufferView"), j.BufferView)
	case j.URI == "":
		err = at.invalid("has neither a URI nor a buffer view")
	case isDataURI(j.URI):
		source.dataURI = j.URI
	default:
		source.path, err = r.locateImage(at, j.URI)
		name = j.URI
	}
	if err != nil {
		return 0, err
	}
	known, ok := r.imageSources[source]
	if !ok {
		known = len(r.doc.Images)
		r.doc.Images = append(r.doc.Images, asset.Image{Name: cmp.Or(j.Name, name), Path: source.path})
		if source.path == "" || !r.supplied(source.path) {
			err = r.planPicture(at, j, source, known)
		}
	}
	r.images[index], r.imageSources[source] = known, known
	return known, err
}

func (r *reader) supplied(name string) bool {
	has, asked := r.files.supplied[name]
	if !asked && r.options.Supplied != nil {
		has = r.options.Supplied(name)
		r.files.supplied[name] = has
	}
	return has
}

func (r *reader) locateImage(at place, uri string) (string, error) {
	readings, err := r.files.readings(at, uri)
	if err != nil {
		return "", err
	}
	exists := func(name string) bool { return r.supplied(name) || r.files.has(name) }
	name, err := r.choose(at, uri, readings, exists)
	if err != nil {
		return "", err
	}
	if r.options.PreferDDS && (name == "" || !r.supplied(name)) {
		if name != "" { // a game may also ship the DDS alone
			readings = []reading{{path: name}}
		}
		if dds, err := r.choose(at, uri, ddsBeside(readings), exists); dds != "" || err != nil {
			return dds, err
		}
	}
	if name == "" {
		return "", r.errNotFound(at, uri)
	}
	return name, nil
}

func ddsBeside(readings []reading) (beside []reading) {
	for _, c := range readings {
		switch extension := path.Ext(c.path); strings.ToLower(extension) {
		case ".png", ".jpg", ".jpeg":
			stem := strings.TrimSuffix(c.path, extension)
			beside = append(beside, reading{stem + ".dds", c.flaw}, reading{stem + ".DDS", c.flaw})
		}
	}
	return beside
}

// planPicture reads an image's bytes and charges for its pixels.
func (r *reader) planPicture(at place, j *imageJSON, source imageSource, index int) error {
	if r.options.Streamed && source.view == nil {
		return r.planStreamed(at, j, source, index)
	}
	var data []byte
	var uriType string
	var err error
	switch {
	case source.view != nil && source.view.data == nil:
		err = at.fault(ErrUnsupported, "an image cannot be in a view that meshopt compresses")
	case source.view != nil:
		data = source.view.data
	case source.dataURI != "":
		data, uriType, err = decodeDataURI(at, source.dataURI)
	default:
		data, err = r.readNamed(at, source.path)
	}
	if err != nil {
		return err
	}
	at = at.inFile(source.path)
	size, err := texfile.Measure(data, r.limits.forImages())
	if err != nil {
		return at.wrap(err)
	}
	r.checkLabels(at, texfile.Sniff(data), r.labelsOf(j, source, uriType))
	r.pictures = append(r.pictures, picture{at: at, index: index, data: data, large: size > largePictureBytes})
	return r.chargePixels(at, size)
}

// imageLabels gives the extensions and media types that are correct for each
// format.
var imageLabels = map[string][]string{
	"png":  {".png", "image/png"},
	"jpeg": {".jpg", ".jpeg", ".jpe", ".jfif", "image/jpeg"},
	"webp": {".webp", "image/webp"},
	"dds":  {".dds", "image/vnd-ms.dds", "image/vnd.ms-dds"},
	"ktx2": {".ktx2", "image/ktx2"},
	"hdr":  {".hdr", "image/vnd.radiance"},
}

// labelsOf lists what claims to give an image's format.
func (r *reader) labelsOf(j *imageJSON, source imageSource, uriType string) [3]string {
	extension, statedType := path.Ext(source.path), j.MimeType
	if r.options.PreferDDS && strings.EqualFold(extension, ".dds") {
		statedType = "" // The stated type may describe the image that this file replaces.
	}
	return [...]string{extension, statedType, uriType}
}

func (r *reader) checkLabels(at place, format string, labels [3]string) {
	for _, label := range labels {
		if label != "" && !slices.Contains(imageLabels[format], strings.ToLower(label)) {
			r.repair(at, "is labelled %.60q but holds %s", label, strings.ToUpper(format))
		}
	}
}
