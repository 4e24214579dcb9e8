#include "go_asm.h"
#include "textflag.h"

// Both routines use only SSE2, which every amd64 has.

// func setMatrices(dst []Row, transforms []mgl32.Mat4)
//
// DI: the row. SI: the transform. CX: how many are left, at least 1. X0 to X3: its columns a, b, c, d.
TEXT ·setMatrices(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ transforms_base+24(FP), SI
	MOVQ transforms_len+32(FP), CX

next:
	MOVUPS   0(SI), X0
	MOVUPS   16(SI), X1
	MOVUPS   32(SI), X2
	MOVUPS   48(SI), X3
	MOVAPS   X0, X4
	UNPCKLPS X1, X0 // a0 b0 a1 b1
	UNPCKHPS X1, X4 // a2 b2 a3 b3
	MOVAPS   X2, X5
	UNPCKLPS X3, X2 // c0 d0 c1 d1
	UNPCKHPS X3, X5 // c2 d2 c3 d3
	MOVAPS   X0, X1
	MOVLHPS  X2, X0 // a0 b0 c0 d0
	MOVHLPS  X1, X2 // a1 b1 c1 d1
	MOVLHPS  X5, X4 // a2 b2 c2 d2
	MOVUPS   X0, 0(DI)
	MOVUPS   X2, 16(DI)
	MOVUPS   X4, 32(DI)
	ADDQ     $64, SI
	ADDQ     $Row__size, DI
	DECQ     CX
	JNZ      next
	RET

#define YZX $0xc9
#define ZXY $0xd2

// BROADCAST fills a register with the float whose bits are given. It uses AX.
#define BROADCAST(bits, register) \
	MOVL   bits, AX; \
	MOVQ   AX, register; \
	PSHUFD $0, register, register

// func survey(s *Survey, rows []Row, members uint64)
//
// DI: s. SI: the rows. BX: the members left. CX: this row's index. R8: Mirrored. R9: Uneven.
// X0 to X2: the matrix's rows, whose first three lanes are its columns x, y and z.
// X8: Least. X9: Most. X10: Stretch2, by lane. X11: Poison, by lane.
// X12: the mask that drops a sign. X13: affine's evenTolerance. X14: its leastEven.
TEXT ·survey(SB), NOSPLIT, $0-40
	MOVQ  s+0(FP), DI
	MOVQ  rows_base+8(FP), SI
	MOVQ  members+32(FP), BX
	XORQ  R8, R8
	XORQ  R9, R9
	BROADCAST($0x7f7fffff, X8)
	BROADCAST($0xff7fffff, X9)
	XORPS X10, X10
	XORPS X11, X11
	BROADCAST($0x7fffffff, X12)
	BROADCAST($0x3a800000, X13)
	BROADCAST($0x32800000, X14)

next:
	BSFQ   BX, CX
	MOVQ   CX, DX
	SHLQ   $6, DX
	MOVUPS 0(SI)(DX*1), X0
	MOVUPS 16(SI)(DX*1), X1
	MOVUPS 32(SI)(DX*1), X2

	// The origin is the last lane of each row.
	MOVAPS   X0, X3
	UNPCKHPS X1, X3
	SHUFPS   $0xfe, X2, X3
	MINPS    X3, X8
	MAXPS    X3, X9
	SUBPS    X3, X3
	ORPS     X3, X11

	// X3 = x·y, y·z, z·x, without signs. X6 = the determinant's three terms.
	PSHUFD YZX, X0, X3
	PSHUFD YZX, X1, X4
	PSHUFD YZX, X2, X5
	MOVAPS X1, X6
	MULPS  X5, X6
	MOVAPS X2, X7
	MULPS  X4, X7
	SUBPS  X7, X6
	PSHUFD YZX, X6, X6
	MULPS  X0, X6
	MULPS  X0, X3
	MULPS  X1, X4
	MULPS  X2, X5
	ADDPS  X4, X3
	ADDPS  X5, X3
	ANDPS  X12, X3

	PSHUFD   YZX, X6, X4
	PSHUFD   ZXY, X6, X5
	ADDSS    X4, X6
	ADDSS    X5, X6
	XORPS    X4, X4
	CMPSS    X4, X6, $1 // below 0
	MOVMSKPS X6, AX
	ANDQ     $1, AX
	SHLQ     CX, AX
	ORQ      AX, R8

	// X0 = x·x, y·y, z·z.
	MULPS X0, X0
	MULPS X1, X1
	MULPS X2, X2
	ADDPS X1, X0
	ADDPS X2, X0

	// Even: each column is long enough, as long as the next, and square to it.
	PSHUFD   YZX, X0, X1
	SUBPS    X0, X1
	ANDPS    X12, X1
	ADDPS    X3, X1
	ADDPS    X14, X1
	MOVAPS   X0, X2
	MULPS    X13, X2
	CMPPS    X2, X1, $5 // not below
	MOVMSKPS X1, AX
	ANDQ     $7, AX
	ADDQ     $7, AX
	SHRQ     $3, AX
	SHLQ     CX, AX
	ORQ      AX, R9

	PSHUFD ZXY, X3, X1
	ADDPS  X3, X0
	ADDPS  X1, X0
	PSHUFD $0xa4, X0, X0 // the last lane holds nothing of use
	MAXPS  X0, X10
	SUBPS  X0, X0
	ORPS   X0, X11

	LEAQ -1(BX), AX
	ANDQ AX, BX
	JNZ  next

	MOVUPS X8, Survey_Least(DI)
	MOVUPS X9, Survey_Most(DI)
	PSHUFD YZX, X10, X0
	PSHUFD ZXY, X10, X1
	MAXSS  X0, X10
	MAXSS  X1, X10
	MOVSS  X10, Survey_Stretch2(DI)
	PSHUFD YZX, X11, X0
	PSHUFD ZXY, X11, X1
	ORPS   X0, X11
	ORPS   X1, X11
	MOVSS  X11, Survey_Poison(DI)
	MOVQ   R8, Survey_Mirrored(DI)
	MOVQ   R9, Survey_Uneven(DI)
	RET
