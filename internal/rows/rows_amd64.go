package rows

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"
)

//go:noescape
func setMatrices(dst []Row, transforms []mgl32.Mat4)

// Prefetch starts to bring a row into the cache.
//
//go:noescape
func Prefetch(row *Row)

//go:noescape
func measureAVX2(s *Bounds, rows *[64]Row, members uint64)

func measure(s *Bounds, rows []Row, members uint64) {
	if len(rows) >= 64 && cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		measureAVX2(s, (*[64]Row)(rows), members)
	} else {
		measureGo(s, rows, members)
	}
}
