package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/plateau/plateau/render3d"
	"github.com/plateau/plateau/vkmem"
)

type deviceReport struct {
	Device            string          `json:"device"`
	Driver            string          `json:"driver"`
	Vulkan            string          `json:"vulkan"`
	Type              string          `json:"type"`
	BC                bool            `json:"bc"`
	Validation        bool            `json:"validation"`
	CommandPoolingOff bool            `json:"command_pooling_off"`
	Meters            map[string]bool `json:"meters"`
}

func info(flags *flag.FlagSet, args []string, stdout io.Writer) error {
	asJSON := flags.Bool("json", false, "print one line of JSON")
	device := flags.String("device", "", "part of the `name` of the device; by default the best")
	if _, err := parse(flags, args, "[flags]\n\nNames the device, the driver and the meters that can be read.", 0); err != nil {
		return err
	}
	r, err := render3d.New(render3d.Config{Device: *device})
	if err != nil {
		return err
	}
	inventory := vkmem.ReadInventory()
	var snapshot vkmem.Snapshot
	r.Root().ReadSnapshot(&snapshot)
	if err := r.Close(); err != nil {
		return err
	}
	meters := []struct {
		name      string
		available bool
	}{
		{"records", true}, {"objects", true}, {"callback_bytes", snapshot.Callbacks.Available}, {"device_bytes", true},
		{"driver_bytes", snapshot.Device.DriverUsedBytes.Available}, {"go_bytes", true},
		{"c_heap_bytes", snapshot.CHeapBytes.Available}, {"footprint_bytes", snapshot.FootprintBytes.Available},
		{"mapped_bytes", inventory.MappedBytes.Available}, {"files", inventory.Files.Available},
		{"threads", inventory.Threads.Available}, {"goroutines", true},
	}

	i := r.Info()
	if *asJSON {
		report := deviceReport{i.Device, i.Driver, i.Vulkan, string(i.Type), i.BC, i.Validation, i.CommandPoolingOff, map[string]bool{}}
		for _, meter := range meters {
			report.Meters[meter.name] = meter.available
		}
		return json.NewEncoder(stdout).Encode(report)
	}
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "device\t%s (%s)\ndriver\t%s\nVulkan\t%s\n", i.Device, i.Type, i.Driver, i.Vulkan)
	fmt.Fprintf(table, "BC textures\t%t\nvalidation\t%t\nMoltenVK pooling off\t%t\n\nmeters\n", i.BC, i.Validation, i.CommandPoolingOff)
	for _, meter := range meters {
		state := "unavailable"
		if meter.available {
			state = "available"
		}
		fmt.Fprintf(table, "  %s\t%s\n", meter.name, state)
	}
	return table.Flush()
}
