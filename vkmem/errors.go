package vkmem

import (
	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/meter"
)

// The causes that errors from every Plateau package can be tested for with errors.Is.
var (
	// ErrStale is the error for the use of a zero or released handle.
	ErrStale = ledger.ErrStale
	// ErrClosed is the error for the use of a closed renderer. An error about one
	// of its handles matches ErrStale too.
	ErrClosed = ledger.ErrClosed
	// ErrForeign is the error for the use of one renderer's handle with another.
	ErrForeign = ledger.ErrForeign
	// ErrPoolFull means that a kind of record has reached its limit.
	ErrPoolFull = ledger.ErrPoolFull
	// ErrBudget means that a scope would pass, or has passed, its [Budget].
	ErrBudget = ledger.ErrBudget
	// ErrOutOfMemory is any failure to get host or device memory.
	ErrOutOfMemory = meter.ErrOutOfMemory
	// ErrInjected is the failure that [Renderer.FailAllocation] asked for. It matches ErrOutOfMemory.
	ErrInjected = ledger.ErrInjected
	// ErrLeaked means that a renderer was closed with resources that were never released.
	// They have been freed, and the error lists them.
	ErrLeaked = ledger.ErrLeaked
)
