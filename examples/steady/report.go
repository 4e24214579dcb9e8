package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"

	"github.com/plateau/plateau/internal/wholefile"
	"github.com/plateau/plateau/leaktest"
	"github.com/plateau/plateau/vkmem/debugmem"
)

//go:embed report.html
var reportHTML string

// writeReport writes one page that needs no other file.
func writeReport(path string, outcomes []*outcome) error {
	page, err := template.New("report").Funcs(template.FuncMap{"figure": figure}).Parse(reportHTML)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	err = page.Execute(&text, struct {
		Summary  string
		Outcomes []*outcome
	}{summary(outcomes), outcomes})
	if err != nil {
		return err
	}
	if err := wholefile.Write(path, text.Bytes()); err != nil {
		return fmt.Errorf("-report: %w", err)
	}
	return nil
}

// Plots has one plot for each meter.
func (o *outcome) Plots() []plot {
	return []plot{
		newPlot(o.Result, leaktest.Records, "Records", ""),
		newPlot(o.Result, leaktest.Objects, "Vulkan objects", ""),
		newPlot(o.Result, leaktest.Callbacks, "Callback bytes", " B"),
		newPlot(o.Result, leaktest.Device, "Device bytes in use", " B"),
		newPlot(o.Result, leaktest.GoHeap, "Go heap kept since the start", " B"),
		newPlot(o.Result, leaktest.CHeap, "C heap", " B"),
		newPlot(o.Result, leaktest.Mapped, "Mapped memory", " B"),
		newPlot(o.Result, leaktest.Files, "Open files", ""),
		newPlot(o.Result, leaktest.Threads, "Threads", ""),
		newPlot(o.Result, leaktest.Goroutines, "Goroutines", ""),
		newPlot(o.Result, leaktest.Footprint, "Footprint (not judged)", " B"),
	}
}

// BlockMap draws the blocks of device memory as they were at the end.
func (o *outcome) BlockMap() (template.HTML, error) {
	var picture bytes.Buffer
	err := debugmem.WriteBlockMap(&picture, o.blocks)
	return template.HTML(picture.String()), err // WriteBlockMap has escaped the names.
}

type holderRow struct {
	Name          string
	Before, After int64
}

// Holders lists the device memory of each holder after the warm-up and at the end.
func (o *outcome) Holders() (rows []holderRow) {
	before := map[string]int64{}
	for name, bytes := range o.Before.Device.Holders.All() {
		before[name] = bytes
	}
	for name, bytes := range o.After.Device.Holders.All() {
		rows = append(rows, holderRow{name, before[name], bytes})
	}
	return append(rows, holderRow{"reserved", o.Before.Device.ReservedBytes, o.After.Device.ReservedBytes})
}
