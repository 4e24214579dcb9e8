package rows

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"
)

//go:noescape
func setMatrices(dst []Row, transforms []mgl32.Mat4)

//go:noescape
func surveyAVX2(s *Survey, rows *[64]Row, members uint64)

func survey(s *Survey, rows []Row, members uint64) {
	if len(rows) >= 64 && cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		surveyAVX2(s, (*[64]Row)(rows), members)
	} else {
		surveyGo(s, rows, members)
	}
}
