// Package ambient works out a view's ambient occlusion.
package ambient

import "github.com/plateau/plateau/internal/render/frame"

// A Pass is the package's part of a view.
type Pass struct{}

// Plan implements frame.Pass.
func (*Pass) Plan(*frame.Context, *frame.View) error { return nil }
