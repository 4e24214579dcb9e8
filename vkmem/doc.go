// Package vkmem lets a game own, measure and bound the renderer's memory.
//
// A [Scope] owns, and accounts for, all that is made through it. [HeapBytes] is one number for a
// HUD, and a [Snapshot] is every meter at once. [Records] lists what is alive and where it was
// made, [Blocks] where it lies, an [Inventory] saves all of that for "plateau diff", and [Watch] names what grows during long
// play. Package debugmem serves the same figures to pprof, expvar and HTTP, and package leaktest
// judges them in a test.
//
// The meters overlap, so they are never summed. One that cannot be read is unavailable, never 0.
//
// The package's functions are safe from any goroutine, and so are [Scope.DeviceBytes],
// [Scope.ReadSnapshot], [Scope.Blocks] and [Scope.Records]. The other methods of a Scope belong to the goroutine that
// drives its renderer.
package vkmem
