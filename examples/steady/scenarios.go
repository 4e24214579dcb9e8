package main

// A round does something and ends as it began.
type round func() error

// A scenario is a round, and how often to play it.
type scenario struct {
	name   string
	rounds int // in a window
	warmUp int // rounds that fill every pool and cache
	setUp  func(*fixture) (round, error)
	about  string
}

var scenarios = []scenario{
	{"buffer", 5000, 1000, remakeBuffer, "Release a mesh's buffer and make it again."},
	{"frame", 600, 30, moveActors, "Move 520 actors, and draw and submit a frame."},
	{"texture", 2000, 1000, remakeTexture, "Make a texture and release it."},
	{"gltf", 200, 10, decodeDocument, "Decode a document and drop it."},
	{"model", 400, 30, reloadModel, "Load a compressed model with layered materials, draw it posed in each variant, release it."},
	{"reload", 20, 30, reloadInPlace, "Replace a texture, a shader and a posed model that are in use, and change an actor's model."},
	{"shared", 100, 30, shareTextures, "Load a model twice with one set of shared textures, and release both."},
	{"streaming", 30, 30, streamMips, "Load a streamed model, walk up to it and to another within a tight budget, release it in mid-read."},
	{"actor", 2000, 1000, remakeActor, "Make an actor, place it, release it."},
	{"crowd", 10, 10, rampCrowd, "Go from 20 actors to 200 and back, drawing at each end."},
	{"stream", 300, 400, enterCell, "Enter a new cell, with a cap of 256, and check every kept chunk's data."},
	{"staging", 200, 50, uploadTexels, "Upload to a texture that stays alive. Staging in use returns to 0."},
	{"level", 200, 30, reloadLevel, "Fill a scope with all of the above, draw, release the scope."},
	{"compaction", 10, 30, compactBlocks, "Make 48 textures, release seven in eight, and have Trim compact the rest."},
	{"cap", 10, 30, pressOnCap, "Under a cap, make a texture that fits only after compaction, and one that is refused."},
	{"renderer", 10, 5, reopenRenderer, "Open a renderer, draw, close it."},
	{"animation", 300, 30, blendClips, "Blend two clips on a troupe that carries props, draw, and replace one in mid-blend."},
	{"equipment", 100, 30, changeEquipment, "Dress a character in a coat of a copied material, pose it from code, release the two in either order."},
	{"appearance", 100, 30, markActors, "Make 40 actors, change the flash, opacity and outline of each, draw them, release them."},
	{"environment", 30, 15, relight, "Filter an environment, draw by its light, release it."},
	{"cutout", 200, 30, dissolve, "Change a mask's cutoff and a texel of its texture, and draw it."},
	{"failed-load", 100, 50, failLoads, "Fail a load in five ways: cut short, no image, bad image, cancelled, out of memory."},
	{"terrain", 300, 100, crossTerrain, "Enter a new cell of a terrain with four levels of detail, and draw it."},
	{"billboards", 300, 30, puffSmoke, "Move and draw 200 billboards, blended and additive."},
	{"lighting", 100, 30, lightYard, "Move the sun and 96 lights, and draw with a sky, fog and shadows of two qualities."},
	{"decals", 100, 30, splatter, "Make a texture and 40 decals, move, fade and draw them, rewrite the texture, release them."},
	{"lamps", 100, 30, carryLamps, "Make, move and release lamps, and their atlas, and draw their shadows."},
	{"occlusion", 200, 30, raiseWall, "Make a wall, rewrite its mesh, draw with it hiding an actor, release it."},
	{"picking", 200, 30, castRays, "Upload a pickable model, make a model of one node, pose it, cast a ray at it, release both."},
	{"look", 200, 100, changeLooks, "Make and release a grading table. Turn effects on and off in two views, and resize one."},
	{"readback", 100, 30, recordVideo, "Read back three frames, and make, draw, read back and release an HDR target with mips."},
	{"effects", 40, 30, switchEffects, "Make a history, draw with every effect, resize, turn them off and on, release it."},
	{"probes", 20, 30, bakeProbes, "Make a probe volume and a reflection probe, bake, save, load, move and release them."},
	{"pipeline", 20, 30, rebuildPipeline, "Make a shader from new SPIR-V, draw with it, release it and its pipeline."},
	{"passes", 20, 30, chainPasses, "Make a pass from new SPIR-V and a target, chain it in two views at two sizes, release both."},
	{"resize", 200, 100, resizeOutput, "Draw at the next of 97 sizes, and again at the first."},
	{"overlay", 300, 1000, drawOverlay, "Draw shapes, an image and changing text, with more glyphs than the atlas holds."},
}
