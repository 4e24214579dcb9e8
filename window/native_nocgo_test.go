//go:build !cgo

package window

import (
	"errors"
	"testing"
)

func TestWithoutCgoOpenSaysSo(t *testing.T) {
	if _, err := Open(Config{}); !errors.Is(err, ErrNoCgo) {
		t.Errorf("got %v", err)
	}
}
