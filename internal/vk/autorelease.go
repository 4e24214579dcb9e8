package vk

// EnterPool begins a stretch of calls that LeavePool must end, on the same goroutine. Pairs nest,
// and do not allocate. On macOS they lock the thread and wrap an Objective-C autorelease pool,
// without which MoltenVK's temporary objects pile up. Elsewhere they do nothing.
//
// A command outside any stretch gets a pool of its own, so a stretch only saves that cost, and
// covers what a window's library calls.
func (a *API) EnterPool() { a.pool.enter() }

// LeavePool ends the stretch begun by the latest EnterPool.
func (a *API) LeavePool() { a.pool.leave() }
