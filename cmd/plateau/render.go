package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/plateau/plateau/internal/wholefile"
	"github.com/plateau/plateau/model"
	"github.com/plateau/plateau/tex"
)

type renderReport struct {
	File      string   `json:"file"`
	Output    string   `json:"output"`
	Width     int      `json:"width"`
	Height    int      `json:"height"`
	Triangles int      `json:"triangles"`
	Warnings  []string `json:"warnings"`
	Picks     []*pick  `json:"picks,omitempty"`
}

const renderSynopsis = `[flags] FILE

Draws a glTF model, or writes the first mip of a DDS, KTX2, .hdr, PNG, JPEG or WebP texture.`

func render(flags *flag.FlagSet, args []string, stdout, stderr io.Writer) error {
	var o options
	o.define(flags)
	files, err := parse(flags, args, renderSynopsis, 1)
	if err != nil {
		return err
	}
	if err := o.checkPicks(); err != nil {
		return err
	}
	report := renderReport{File: files[0], Warnings: []string{}}
	var read inputs
	doc, texture, err := o.decode(&read, report.File)
	if err != nil {
		return err
	}
	var panorama, lut *tex.Image
	if o.environment != "" {
		if panorama, err = open(&read, o.environment, tex.Decoder{Strict: o.strict}.Decode); err != nil {
			return err
		}
	}
	if o.lut != "" {
		if lut, err = open(&read, o.lut, tex.DecodeLUT); err != nil {
			return err
		}
	}
	if report.Output, err = read.outputFor(report.File, o.output); err != nil {
		return err
	}
	var picture image.Image
	if texture != nil {
		report.Picks = make([]*pick, len(o.pixels))
		picture, report.Warnings = texture.Picture(), append(report.Warnings, texture.Warnings()...)
	} else {
		report.Warnings = append(report.Warnings, doc.Warnings()...)
		if picture, err = o.draw(doc, panorama, lut, &report); err != nil {
			return err
		}
	}

	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	if err := wholefile.Write(report.Output, encoded.Bytes()); err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		fmt.Fprintf(stderr, "plateau: warning: %s: %s\n", oneLine(report.File), warning)
	}
	report.Width, report.Height = picture.Bounds().Dx(), picture.Bounds().Dy()
	if o.json {
		return json.NewEncoder(stdout).Encode(report)
	}
	o.printPicks(stdout, report.Picks)
	_, err = fmt.Fprintf(stdout, "wrote %s (%d×%d)\n", report.Output, report.Width, report.Height)
	return err
}

// decode reads a file as a model or as a texture, whichever its bytes turn out to be. Its extension
// only says which to try first, and so which error to report.
func (o *options) decode(read *inputs, file string) (doc *model.Document, texture *tex.Image, err error) {
	asModel := func() (err error) {
		doc, err = open(read, file, model.Loader{Scene: o.scene, Strict: o.strict, PreferDDS: o.preferDDS, Streamed: o.textureMiB > 0, Pickable: len(o.pixels) > 0}.Decode)
		return err
	}
	asTexture := func() (err error) {
		texture, err = open(read, file, tex.Decoder{Strict: o.strict}.Decode)
		return err
	}
	first, second := asModel, asTexture
	switch strings.ToLower(filepath.Ext(file)) {
	case ".dds", ".ktx", ".ktx2", ".hdr", ".png", ".jpg", ".jpeg", ".webp":
		first, second = asTexture, asModel
	}
	if err = first(); err != nil && second() == nil {
		err = nil
	}
	return doc, texture, err
}
