//go:build !amd64

package rows

import "github.com/go-gl/mathgl/mgl32"

func setMatrices(dst []Row, transforms []mgl32.Mat4) { setMatricesGo(dst, transforms) }

func measure(s *Bounds, rows []Row, members uint64) { measureGo(s, rows, members) }

// Prefetch does nothing on this architecture.
func Prefetch(*Row) {}
