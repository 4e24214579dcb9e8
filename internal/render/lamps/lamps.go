// Package lamps draws the shadows of point and spot lights into an atlas.
package lamps

import "github.com/plateau/plateau/internal/render/frame"

// A Pass is the package's part of a view.
type Pass struct{}

// Plan implements frame.Pass.
func (*Pass) Plan(*frame.Context, *frame.View) error { return nil }
