// Package lighting lights interiors: lamps that cast shadows, probes that hold bounced light and
// reflections, and decals. Each is a record in a scope, and a scene without them pays nothing.
//
// Like every call that changes a renderer, these must come from the goroutine that drives it.
// The manual is docs/lighting.md.
package lighting
