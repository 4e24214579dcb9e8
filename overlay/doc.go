// Package overlay draws in two dimensions over a frame.
//
// Its base is the [List]: indexed, textured, scissored triangles in the shape that Dear ImGui's draw
// lists have, so that any UI library can fill one. A [Canvas] is a list that draws rectangles, lines,
// images, and text in a [Font]. Put either in render3d.Frame.Overlay.
//
// Positions are pixels of the output, from its top left corner. Vertex colours are sRGB with straight
// alpha, and are interpolated as they are. Each is then made linear, multiplied by the texel, which
// has straight alpha too, and blended in linear light. No exposure or tone map applies.
//
// Fonts, and the canvases that draw with them, belong to the goroutine that drives the renderer.
package overlay
