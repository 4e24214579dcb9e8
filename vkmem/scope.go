package vkmem

import (
	"log/slog"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
)

// A Scope owns the resources that are made through it, such as those of one level.
//
// Scopes nest beneath a renderer's root scope, and forget members that are
// released. Making or freeing a resource takes time in proportion to the depth
// of its scope, however many other scopes and resources there are. A Scope is a
// small comparable handle, and the zero Scope is invalid.
type Scope struct{ sealedScope }

type sealedScope = seal.Box[ledger.Handle]

// NewScope makes a scope beneath s. If it cannot, the result is invalid, and its Err is
// what every attempt to make something in it gives.
func (s Scope) NewScope(name string) Scope { return Scope{seal.Put(seal.Open(s).NewScope(name))} }

// Release releases all that s and the scopes beneath it own. A resource that is still in use
// elsewhere moves to a scope that retains it, or else to the parent of s.
// Releasing a zero or stale Scope, or the root scope, does nothing.
func (s Scope) Release() { seal.Open(s).Release() }

// Valid reports whether s was made and has not been released.
func (s Scope) Valid() bool { return seal.Open(s).Valid() }

// String gives the kind and name, as in `scope "level 1"`. It is safe on any handle and goroutine.
func (s Scope) String() string { return seal.Open(s).Describe("scope") }

// LogValue makes package slog log the text of String.
func (s Scope) LogValue() slog.Value { return slog.StringValue(s.String()) }

// Err is nil for a valid Scope, and otherwise says why it is not.
func (s Scope) Err() error { return seal.Open(s).Err() }

// Name is the name that s was made with, or "" if it is invalid.
func (s Scope) Name() string { return seal.Open(s).Name() }

// SetHidden hides or shows all that s and the scopes beneath it own, now and
// later. A change takes time in proportion to their actors, layers and scopes.
func (s Scope) SetHidden(hidden bool) { seal.Open(s).SetHidden(hidden) }

// Hidden reports whether s, or a scope above it, is hidden.
func (s Scope) Hidden() bool { return seal.Open(s).Hidden() }

// PendingBytes is how much is still to be uploaded for s and the scopes beneath
// it. A loading screen can end when it reaches 0. Asking also keeps uploads
// moving while no frame is drawn, so only the goroutine that drives the
// renderer may ask. It takes time in proportion to the uploads in the
// renderer's queue, and to the retained handles of their resources.
func (s Scope) PendingBytes() int64 {
	h := seal.Open(s)
	if !h.Valid() {
		h.Misused()
		return 0
	}
	return h.Ledger().Host().PendingBytes(h)
}

// DeviceBytes is the device memory of the resources in s and the scopes beneath it. A retained
// resource counts once, in the scope that has its record. It is safe from any goroutine.
func (s Scope) DeviceBytes() int64 { return seal.Open(s).DeviceBytes() }

// A Budget bounds what [Scope.DeviceBytes] reports. On the root scope it bounds all of a
// renderer's resources, though not its staging, frame targets or spare memory. What moves in from a
// released scope counts too, but is never refused.
type Budget struct {
	// DeviceBytes is the bound. Zero means none.
	DeviceBytes int64
	// If OnExceeded is nil, a call that would pass the bound fails with
	// ErrBudget, before it takes any device memory. If it is set, the call
	// succeeds, and OnExceeded gets that error each time the bound is crossed
	// upwards. The error names the largest holders. A kind with over 1,024
	// records, or under as many scopes, is named as a whole, so the error's cost
	// has a bound.
	//
	// OnExceeded runs at the end of that call: it may call only what is safe from
	// any goroutine. If it panics, what the call made is complete, and belongs to
	// its scope.
	OnExceeded func(error)
}

// SetBudget replaces the budget of s. What s already holds is left alone.
func (s Scope) SetBudget(b Budget) {
	seal.Open(s).SetBudget(ledger.Budget{DeviceBytes: b.DeviceBytes, Passed: b.OnExceeded})
}
