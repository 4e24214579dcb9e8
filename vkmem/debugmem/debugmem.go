// Package debugmem offers the figures of package vkmem to pprof, expvar and HTTP.
//
// Importing it opens no port, registers no route and publishes no variable. The game mounts what it wants:
//
//	mux.Handle("/debug/plateau", debugmem.Handler())
//	expvar.Publish("plateau", debugmem.Var{})
//
// Everything here covers all open renderers, and is safe from any goroutine. It shows resource
// names and source paths, so serve it only to those who may see them.
package debugmem

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"text/tabwriter"

	"github.com/plateau/plateau/vkmem"
)

// Var is an expvar.Var whose value is a fresh snapshot.
type Var struct{}

// String is a snapshot of the process, as JSON.
func (Var) String() string {
	var s vkmem.Snapshot
	vkmem.ReadSnapshot(&s)
	data, _ := json.Marshal(s) // numbers, strings and the present time cannot fail
	return string(data)
}

// Handler serves, at whatever path it is mounted, a snapshot, the blocks of device memory and the live
// records as plain text. A browser, or ?format=html, gets a page that also draws the blocks.
// With ?format=json it serves a [vkmem.Inventory], which opens as a snapshot too, and with ?format=pprof
// what [WriteProfile] writes. An inventory starts a collection, so a program that polls should ask for
// ?format=snapshot, which is the JSON of the snapshot alone.
func Handler() http.Handler { return http.HandlerFunc(serve) }

// An error in writing means that the client has gone, so there is nobody to tell.
func serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Vary", "Accept")
	format := r.URL.Query().Get("format")
	if format == "" && strings.Contains(r.Header.Get("Accept"), "text/html") {
		format = "html"
	}
	switch format {
	case "", "text":
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		writeText(w, vkmem.Blocks())
	case "html":
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
		writePage(w)
	case "json":
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(vkmem.ReadInventory())
	case "snapshot":
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintln(w, Var{})
	case "pprof":
		w.Header().Set("Content-Type", "application/octet-stream")
		_ = WriteProfile(w)
	default:
		http.Error(w, "format must be text, html, json, snapshot or pprof", http.StatusBadRequest)
	}
}

func writePage(w io.Writer) {
	var text strings.Builder
	blocks := vkmem.Blocks()
	writeText(&text, blocks)
	_ = templates().Execute(w, struct {
		Map  blockMap
		Text string
	}{layOut(blocks), text.String()})
}

func writeText(w io.Writer, blocks []vkmem.Block) {
	var s vkmem.Snapshot
	vkmem.ReadSnapshot(&s)
	fmt.Fprintln(w, s)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "BLOCKS\tbytes\tused\tlargest free\tpinned by")
	for _, b := range blocks {
		pin := "nothing"
		if b.PinnedBy.Bytes > 0 {
			pin = describe(b.PinnedBy)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\n", b.Kind, b.Bytes, b.UsedBytes, b.LargestFreeBytes, pin)
	}
	fmt.Fprintln(table, "\nLIVE\tname\tscope\tcount\tdevice bytes\tmade at")
	for _, r := range vkmem.Records() {
		kind := r.Kind
		if r.Retained {
			kind += " (retained)"
		} else if r.Released {
			kind += " (released, in use)"
		}
		fmt.Fprintf(table, "%s\t%q\t%q\t%d\t%d\t%s\n", kind, r.Name, r.Scope, r.Count, r.DeviceBytes, r.Site)
	}
	table.Flush()
}
