// Package render3d is the renderer: it opens a Vulkan device and draws frames of what the packages
// tex, model, actor and stream have made.
//
// A game owns its loop. It changes actors, fills in a [Frame], and calls [Renderer.Render], which
// returns while the device is still drawing. It allocates nothing, except to build a pipeline that
// is new, or to grow its lists for a frame larger than any before.
//
// Conventions are glTF's: metres, right-handed with +Y up, linear colour, lux and candela.
//
// One goroutine at a time drives a renderer and all that is made through it, and it need not be
// the window's. Several renderers can run at once.
package render3d
