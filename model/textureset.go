package model

import (
	"fmt"
	"log/slog"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/seal"
	"github.com/plateau/plateau/internal/stage"
	"github.com/plateau/plateau/vkmem"
)

// A TextureSet is a handle to the textures that models share: see [Loader.TextureSet]. Images with
// the same texels become one texture, whatever their names and files. The zero TextureSet shares nothing.
//
// It is no cache. A texture counts in the set's scope, and is freed with the last model that uses it.
type TextureSet struct{ sealedTextureSet }

type sealedTextureSet = seal.Box[ledger.Handle]

// NewTextureSet makes an empty set.
func NewTextureSet(scope vkmem.Scope, name string) (TextureSet, error) {
	h, err := stage.Make(seal.Open(scope), func(s *stage.Stage) (ledger.Handle, error) {
		h, _, err := s.Resources.TextureSets.Create(seal.Open(scope), name)
		return h, err
	})
	if err != nil {
		return TextureSet{}, fmt.Errorf("model: texture set %q: %w", name, err)
	}
	return TextureSet{seal.Put(h)}, nil
}

// Valid reports whether the handle has been made and not yet released.
func (s TextureSet) Valid() bool { return seal.Open(s).Valid() }

// String gives the kind and name, as in `texture set "props"`. It is safe on any handle and goroutine.
func (s TextureSet) String() string { return seal.Open(s).Describe("texture set") }

// LogValue makes package slog log the text of String.
func (s TextureSet) LogValue() slog.Value { return slog.StringValue(s.String()) }

// Release invalidates the handle. Models keep the textures that they have. Releasing a zero or stale
// TextureSet does nothing.
func (s TextureSet) Release() { seal.Open(s).Release() }
