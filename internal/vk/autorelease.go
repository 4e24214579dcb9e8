package vk

// EnterPool begins a sequence of calls that LeavePool must end, on the same
// goroutine. Pairs nest, and do not allocate. On macOS they lock the thread and
// wrap an Objective-C autorelease pool, without which MoltenVK's temporary
// objects pile up. Elsewhere they do nothing.
//
// A command outside any such pair gets a pool of its own, so a pair only saves
// that cost, and covers the calls that a window's library makes.
func (a *API) EnterPool() { a.pool.enter() }

// LeavePool ends the sequence begun by the latest EnterPool.
func (a *API) LeavePool() { a.pool.leave() }
