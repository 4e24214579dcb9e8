package debugmem

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/plateau/plateau/vkmem"
)

// The layout of the map, in pixels.
const (
	mapWidth, mapMargin  = 1000, 10
	barWidth             = mapWidth - 2*mapMargin
	keyHeight, rowHeight = 34, 48
	keyLetterWidth       = 7
)

// A longer name is cut short, so that it stays within the picture.
const mostNameRunes = 32

// holderColors are in the order of vkmem.Holders.All, which ends with "spare" and "other".
var holderColors = [...]string{"#5caaff", "#54d6b0", "#f4c45c", "#be94ff", "#ff8aaa", "#6ed4ec", "#b0d668", "#ffe8aa", "#3a4254", "#ff8068"}

//go:embed page.html
var pageHTML string

var templates = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageHTML)) })

type blockMap struct {
	Height int
	Key    []keyEntry
	Rows   []blockRow
}

type keyEntry struct {
	X             int
	Holder, Color string
}

type blockRow struct {
	Y            int
	Summary, Pin string
	Free         string // the colour of what no range covers
	PinX         int
	Spans        []span
}

// A span is one rectangle, for a range or for several that start within the same pixels.
type span struct {
	X, Width     int
	Color, Title string
	More         int64
	bytes        int64 // of the range that it is named after
}

// WriteBlockMap draws blocks as one SVG element, which can stand alone or in a page. Each block is a bar,
// coloured by holder, with its largest free range and a mark under what pins it. Pointing at a range
// shows its name. Names are written as text, whatever they hold.
func WriteBlockMap(w io.Writer, blocks []vkmem.Block) error {
	return templates().ExecuteTemplate(w, "map", layOut(blocks))
}

func layOut(blocks []vkmem.Block) blockMap {
	m, colors, x := blockMap{Height: keyHeight + rowHeight*len(blocks)}, map[string]string{}, mapMargin
	for holder := range (vkmem.Holders{}).All() {
		if colors[holder] = holderColors[len(colors)%len(holderColors)]; holder != "other" {
			m.Key = append(m.Key, keyEntry{x, holder, colors[holder]})
			x += 32 + keyLetterWidth*len(holder)
		}
	}
	for i, b := range blocks {
		pixel := func(offset int64) int {
			return int(min(max(float64(offset)/float64(max(b.Bytes, 1)), 0), 1) * barWidth)
		}
		row := blockRow{Y: keyHeight + rowHeight*i, Summary: summarize(b), Free: colors["spare"]}
		if pin := b.PinnedBy; pin.Bytes > 0 {
			row.Pin, row.PinX = "pinned by "+describe(pin), pixel(pin.Offset+pin.Bytes/2)
		}
		for _, r := range b.Ranges {
			// Every range shows, however small, and yet a bar has no more rectangles than pixels.
			from := min(pixel(r.Offset), barWidth-1)
			next := span{X: from, Width: max(pixel(r.Offset+r.Bytes)-from, 1), Color: cmp.Or(colors[r.Holder], colors["other"]), bytes: r.Bytes}
			if n := len(row.Spans) - 1; n >= 0 && row.Spans[n].X == from {
				if row.Spans[n].More++; r.Bytes <= row.Spans[n].bytes {
					row.Spans[n].Width = max(row.Spans[n].Width, next.Width)
					continue
				}
				next.More, row.Spans = row.Spans[n].More, row.Spans[:n]
			}
			next.Title = fmt.Sprintf("%s at %d", describe(r), r.Offset)
			row.Spans = append(row.Spans, next)
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}

func summarize(b vkmem.Block) string {
	if b.Dedicated {
		return fmt.Sprintf("%s, dedicated: %s", b.Kind, byteSize(b.Bytes))
	}
	return fmt.Sprintf("%s: %s used of %s, largest free range %s", b.Kind, byteSize(b.UsedBytes), byteSize(b.Bytes), byteSize(b.LargestFreeBytes))
}

// describe quotes the name, since XML has no way to write a control character.
func describe(r vkmem.BlockRange) string {
	var text strings.Builder
	if r.Count > 1 {
		fmt.Fprintf(&text, "%d × ", r.Count)
	}
	text.WriteString(r.Holder)
	if utf8.RuneCountInString(r.Name) > mostNameRunes {
		runes := []rune(r.Name)
		r.Name = string(runes[:mostNameRunes/2]) + "…" + string(runes[len(runes)-mostNameRunes/2:])
	}
	if r.Name != "" {
		text.WriteString(" " + strconv.Quote(r.Name))
	}
	return text.String() + ", " + byteSize(r.Bytes)
}

func byteSize(bytes int64) string {
	switch {
	case bytes >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
	case bytes >= 1<<10:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%d B", bytes)
}
