package rows

import "github.com/go-gl/mathgl/mgl32"

//go:noescape
func setMatrices(dst []Row, transforms []mgl32.Mat4)

//go:noescape
func survey(s *Survey, rows []Row, members uint64)
