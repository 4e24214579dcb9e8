//go:build !windows

package plant

type descriptor = int
