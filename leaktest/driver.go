package leaktest

import (
	"slices"

	"github.com/plateau/plateau/internal/vk"
)

// Drivers keep a little of the C heap for good: up to 500 B for each pipeline and 4.4 KB for each
// instance on the two lavapipes. Twice that is allowed.
const keptBytesPerPipeline, keptBytesPerRenderer = 1 << 10, 8 << 10

// driverAllowance is the C heap that the driver may keep for what was built in a window.
func (c *checker) driverAllowance(window int) int64 {
	before, after := c.readings[window-1], c.readings[window]
	pipelines := max(0, after.Objects[vk.KindPipeline].Created-before.Objects[vk.KindPipeline].Created)
	return pipelines*keptBytesPerPipeline + (after.renderersOpened-before.renderersOpened)*keptBytesPerRenderer
}

// judgedSeries is a gauge's series without the growth that is the renderer's or the driver's own.
// A window in which the renderer added to its caches of samplers and pipelines is left out of the meters that those move.
func (c *checker) judgedSeries(g *gauge) []int64 {
	if !slices.Contains([]source{vulkanObjects, callbackBytes, mappedBytes, cBytes}, g.source) {
		return g.series
	}
	series := []int64{0}
	for window := 1; window < len(g.series); window++ {
		gain := g.series[window] - g.series[window-1]
		if g.source == cBytes && gain > 0 {
			gain = max(0, gain-c.driverAllowance(window))
		}
		now, before := c.readings[window], c.readings[window-1]
		if now.CachedObjects <= before.CachedObjects || now.Renderers != before.Renderers {
			series = append(series, series[len(series)-1]+gain)
		}
	}
	return series
}

// nativeCost is a generous bound on the C heap or mapped memory that a gauge's growth can bring with it.
func nativeCost(g *gauge) int64 {
	const (
		rendererBytes = 256 << 20
		pipelineBytes = 1 << 20
		objectBytes   = 4 << 10 // also a thread's, or a file's buffer
		recordBytes   = 256
	)
	var each int64
	switch {
	case g.renderer:
		each = rendererBytes
	case g.source == vulkanObjects && slices.Contains([]string{vk.KindPipeline.String(), vk.KindPipelineCache.String(), vk.KindShaderModule.String(), vk.KindDescriptorPool.String()}, g.key):
		each = pipelineBytes
	case slices.Contains([]source{vulkanObjects, nativeThreads, goroutines, openFiles}, g.source):
		each = objectBytes
	case g.source == records:
		each = recordBytes
	case g.source == reservedBytes, g.source == callbackBytes:
		each = 2 // A software driver takes device memory from the host, and a small block has a header.
	}
	return each * g.growth()
}
