// Package leaktest runs a round of a game many times, and says what grew and where it was made.
//
//	func TestADayInTheValleyLeaksNothing(t *testing.T) {
//		r := leaktest.Renderer(t)
//		valley := loadValley(t, r.NewScope("valley"))
//		leaktest.Check(t, r, 200, func() {
//			valley.SpawnHerd()
//			valley.DrawFrame()
//			valley.DespawnHerd()
//		})
//		// On failure: actor "calf" in "valley": +1 a round, made at herd.go:41
//	}
//
// # How it judges
//
// A round should end as it began. A check warms up, then plays three windows of the given number of
// rounds. After each it settles the renderer, collects garbage and reads every meter. If nothing
// grew, that is all.
//
// Otherwise it plays more windows, up to a limit. Growth that stops for long enough is a one-time cost
// or a bounded cache: it passes, with a note. Growth that takes three or more lasting steps and does not
// stop is a leak, whether it comes each round, every hundredth round, or whenever a slice doubles.
// The first three windows must be long enough to show one step of it. A cache that is still filling
// at the limit cannot be told from a leak, so give it a longer [WarmUp].
//
// Every meter must hold exactly, except the C heap, which may gain 4 KiB a window unless it gains
// steadily. The C heap is not judged under the validation layer, and the footprint never is. Chunk
// records are capped by their layer, so only the layers and terrains are judged.
//
// # Parallel tests
//
// A check reads the whole process, including renderers that a round opens for itself. Checks
// therefore take turns, and must not be nested.
//
// In a test that has called t.Parallel, or whose parent has, other tests move the process's meters.
// There [Check] judges only the renderer it was given, and the Go heap allocated beneath its own
// rounds. It reports the C heap and goroutines without judging them, and logs that it did so.
package leaktest
