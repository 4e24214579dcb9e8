package ledger

import (
	"errors"
	"fmt"

	"github.com/plateau/plateau/internal/meter"
)

// The causes that the ledger's errors match.
var (
	ErrStale    = errors.New("stale handle")
	ErrClosed   = errors.New("renderer is closed")
	ErrForeign  = errors.New("handle belongs to another renderer")
	ErrPoolFull = errors.New("pool is full")
	ErrBudget   = errors.New("over budget")
	ErrLeaked   = errors.New("never released")
	ErrInjected = fmt.Errorf("%w: allocation failed on request", meter.ErrOutOfMemory)
)

var (
	errZero         = fmt.Errorf("%w: it is the zero value", ErrStale)
	errClosedHandle = fmt.Errorf("%w: its %w", ErrStale, ErrClosed)
)
