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
// rounds. After each it settles the renderer, collects garbage and reads every meter, line by line
// where lines are known. If nothing grew, the verdict is [Flat].
//
// Otherwise it plays more windows. Growth that stops for long enough is a one-time cost or a bounded
// cache, and is flat with a note. Growth that takes four lasting steps and does not stop is a leak,
// whether it comes each round, every hundredth round, or whenever a slice doubles. Growth that stays
// in doubt makes the verdict [Inconclusive]. A cache that is still filling cannot be told from a leak,
// so give it a longer [WarmUp]. A leak that takes no step in the first three windows needs [ExtraWindows].
//
// Every meter must hold exactly, except the C heap, whose noise is 1 KiB a window. The C heap is not
// judged under the validation layer, and the footprint never is. Chunk records are capped by their
// layer, so only the layers and terrains are judged.
//
// # Parallel tests
//
// A check reads the whole process, including renderers that a round opens for itself. Checks
// therefore take turns, and must not be nested.
//
// In a test that has called t.Parallel, or whose parent has, other tests move the process's meters.
// There [Check] judges the renderer that it was given, and the Go heap and goroutines of its own
// test. It reports the C heap, mappings, files and threads without judging them, and logs that it did so.
package leaktest
