// Package stream fills the world around a moving focus, cell by cell, in memory that never grows.
//
// A [Layer] scatters instances of a few models: grass, trees, rocks. A [Terrain] is ground that gets
// coarser with distance. The game gives each a Fill function that says what one cell holds, and
// calls Update once a frame with the player's position. Fills run on a few goroutines of their own.
// Update only copies what is ready to the device, nearest first and under a byte budget; it never
// waits for a fill and, once warm, allocates nothing. Wait finishes the job, for a loading screen
// or a test.
//
// Cells are squares on the XZ plane, and distances to them are horizontal. They are numbered from
// where the origin was when the renderer opened, so shifting the origin refills nothing: a focus or
// an [Area] is in the game's present coordinates, and what a Fill sees and writes is not.
//
// All methods belong to the goroutine that drives the renderer. A Fill must not call them, or
// anything else of the renderer's.
package stream
