#include "go_asm.h"
#include "textflag.h"

// func setMatrices(dst []Row, transforms []mgl32.Mat4)
//
// It uses only SSE2, which every amd64 has.
// DI: the row. SI: the transform. CX: how many are left, at least 1. X0 to X3: its columns a, b, c, d.
TEXT ·setMatrices(SB), NOSPLIT, $0-48
	MOVQ dst_base+0(FP), DI
	MOVQ transforms_base+24(FP), SI
	MOVQ transforms_len+32(FP), CX

next:
	// The processor's own prefetching stops at each page. A prefetch beyond the table cannot fault.
	PREFETCHT0 2048(DI)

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

// func Prefetch(row *Row)
TEXT ·Prefetch(SB), NOSPLIT, $0-8
	MOVQ       row+0(FP), AX
	PREFETCHT0 (AX)
	RET

// The routine below works on eight rows at once, one in each lane. Its running results are on the stack.
#define LEAST 0
#define MOST 96
#define STRETCH 192
#define POISON 224

// LINE loads one line of the eight matrices as x, y and z, and adds its last column, which is one
// coordinate of their origins, to the results. Y15 has the lanes that are members. It uses Y9 to Y14.
// A lane that is no member is made NaN, which VMINPS and VMAXPS pass over in this order of operands.
#define LINE(n, x, y, z) \
	VMOVUPS     (16*n+0)(SI), X9; \
	VMOVUPS     (16*n+64)(SI), X10; \
	VMOVUPS     (16*n+128)(SI), X11; \
	VMOVUPS     (16*n+192)(SI), X12; \
	VINSERTF128 $1, (16*n+256)(SI), Y9, Y9; \
	VINSERTF128 $1, (16*n+320)(SI), Y10, Y10; \
	VINSERTF128 $1, (16*n+384)(SI), Y11, Y11; \
	VINSERTF128 $1, (16*n+448)(SI), Y12, Y12; \
	VUNPCKLPS   Y10, Y9, Y13; \
	VUNPCKLPS   Y12, Y11, Y14; \
	VUNPCKLPD   Y14, Y13, x; \
	VUNPCKHPD   Y14, Y13, y; \
	VUNPCKHPS   Y10, Y9, Y13; \
	VUNPCKHPS   Y12, Y11, Y14; \
	VUNPCKLPD   Y14, Y13, z; \
	VUNPCKHPD   Y14, Y13, Y9; \
	POISONED(Y9, Y10); \
	VPCMPEQD    Y10, Y10, Y10; \
	VBLENDVPS   Y15, Y9, Y10, Y9; \
	VMINPS      (LEAST+32*n)(SP), Y9, Y10; \
	VMOVUPS     Y10, (LEAST+32*n)(SP); \
	VMAXPS      (MOST+32*n)(SP), Y9, Y10; \
	VMOVUPS     Y10, (MOST+32*n)(SP)

// POISONED notes the members whose value is not finite: for those, value - value is NaN.
#define POISONED(value, spare) \
	VSUBPS  value, value, spare; \
	VANDPS  Y15, spare, spare; \
	VORPS   POISON(SP), spare, spare; \
	VMOVUPS spare, POISON(SP)

// DOT sets sum to a0×b0 + a1×b1 + a2×b2.
#define DOT(a0, a1, a2, b0, b1, b2, sum) \
	VMULPS      a0, b0, sum; \
	VFMADD231PS a1, b1, sum; \
	VFMADD231PS a2, b2, sum

// UNEVEN adds to Y3 the lanes whose column of squared length a is too short, or unlike the next one,
// of squared length b, or not square to it. Y0 to Y2 are the sign mask and affine's two bounds.
#define UNEVEN(a, b, product) \
	VSUBPS a, b, Y4; \
	VANDPS Y0, Y4, Y4; \
	VADDPS product, Y4, Y4; \
	VADDPS Y2, Y4, Y4; \
	VMULPS Y1, a, Y5; \
	VCMPPS $5, Y5, Y4, Y4; \
	VORPS  Y4, Y3, Y3

// FOLD reduces eight lanes on the stack to one result.
#define FOLD(OP, from, to) \
	VMOVUPS (from)(SP), X0; \
	OP      (from+16)(SP), X0, X0; \
	VPSHUFD $0x4e, X0, X1; \
	OP      X1, X0, X0; \
	VPSHUFD $0xb1, X0, X1; \
	OP      X1, X0, X0; \
	VMOVSS  X0, (to)(DI)

DATA laneBits<>+0(SB)/8, $0x0000000200000001
DATA laneBits<>+8(SB)/8, $0x0000000800000004
DATA laneBits<>+16(SB)/8, $0x0000002000000010
DATA laneBits<>+24(SB)/8, $0x0000008000000040
GLOBL laneBits<>(SB), RODATA|NOPTR, $32

DATA floats<>+0(SB)/4, $0x7f7fffff  // the greatest
DATA floats<>+4(SB)/4, $0xff7fffff  // the least
DATA floats<>+8(SB)/4, $0x7fffffff  // the mask that drops a sign
DATA floats<>+12(SB)/4, $0x3a800000 // affine's evenTolerance
DATA floats<>+16(SB)/4, $0x32800000 // affine's leastEven
GLOBL floats<>(SB), RODATA|NOPTR, $20

// func measureAVX2(s *Bounds, rows *[64]Row, members uint64)
//
// DI: s. SI: the eight rows. BX: members. CX: the first row's index. R8: Mirrored. R9: Uneven.
// Y0 to Y8: the matrices, line by line.
TEXT ·measureAVX2(SB), NOSPLIT, $256-24
	MOVQ         s+0(FP), DI
	MOVQ         rows+8(FP), SI
	MOVQ         members+16(FP), BX
	XORQ         CX, CX
	XORQ         R8, R8
	XORQ         R9, R9
	VBROADCASTSS floats<>+0(SB), Y0
	VBROADCASTSS floats<>+4(SB), Y1
	VXORPS       Y2, Y2, Y2
	VMOVUPS      Y0, (LEAST+0)(SP)
	VMOVUPS      Y0, (LEAST+32)(SP)
	VMOVUPS      Y0, (LEAST+64)(SP)
	VMOVUPS      Y1, (MOST+0)(SP)
	VMOVUPS      Y1, (MOST+32)(SP)
	VMOVUPS      Y1, (MOST+64)(SP)
	VMOVUPS      Y2, STRETCH(SP)
	VMOVUPS      Y2, POISON(SP)

next:
	PREFETCHT0   2048(SI)
	PREFETCHT0   2112(SI)
	PREFETCHT0   2176(SI)
	PREFETCHT0   2240(SI)
	PREFETCHT0   2304(SI)
	PREFETCHT0   2368(SI)
	PREFETCHT0   2432(SI)
	PREFETCHT0   2496(SI)
	MOVQ         BX, AX
	SHRQ         CX, AX
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	VPAND        laneBits<>(SB), Y15, Y15
	VPCMPEQD     laneBits<>(SB), Y15, Y15
	LINE(0, Y0, Y1, Y2)
	LINE(1, Y3, Y4, Y5)
	LINE(2, Y6, Y7, Y8)

	// The determinant is the first line's dot product with the cross product of the others.
	VMULPS       Y4, Y8, Y9
	VFNMADD231PS Y5, Y7, Y9
	VMULPS       Y5, Y6, Y10
	VFNMADD231PS Y3, Y8, Y10
	VMULPS       Y3, Y7, Y11
	VFNMADD231PS Y4, Y6, Y11
	DOT(Y0, Y1, Y2, Y9, Y10, Y11, Y12)
	VXORPS       Y9, Y9, Y9
	VCMPPS       $1, Y9, Y12, Y12
	VMOVMSKPS    Y12, AX
	SHLQ         CX, AX
	ORQ          AX, R8

	// Y9 to Y14: the columns' products x·x, y·y, z·z, and without signs x·y, y·z, z·x.
	DOT(Y0, Y3, Y6, Y0, Y3, Y6, Y9)
	DOT(Y1, Y4, Y7, Y1, Y4, Y7, Y10)
	DOT(Y2, Y5, Y8, Y2, Y5, Y8, Y11)
	DOT(Y0, Y3, Y6, Y1, Y4, Y7, Y12)
	DOT(Y1, Y4, Y7, Y2, Y5, Y8, Y13)
	DOT(Y2, Y5, Y8, Y0, Y3, Y6, Y14)
	VBROADCASTSS floats<>+8(SB), Y0
	VBROADCASTSS floats<>+12(SB), Y1
	VBROADCASTSS floats<>+16(SB), Y2
	VANDPS       Y0, Y12, Y12
	VANDPS       Y0, Y13, Y13
	VANDPS       Y0, Y14, Y14

	VXORPS    Y3, Y3, Y3
	UNEVEN(Y9, Y10, Y12)
	UNEVEN(Y10, Y11, Y13)
	UNEVEN(Y11, Y9, Y14)
	VMOVMSKPS Y3, AX
	SHLQ      CX, AX
	ORQ       AX, R9

	VADDPS  Y12, Y9, Y9
	VADDPS  Y14, Y9, Y9
	VADDPS  Y12, Y10, Y10
	VADDPS  Y13, Y10, Y10
	VADDPS  Y13, Y11, Y11
	VADDPS  Y14, Y11, Y11
	VADDPS  Y10, Y9, Y4
	VADDPS  Y11, Y4, Y4
	POISONED(Y4, Y5)
	VMAXPS  Y10, Y9, Y9
	VMAXPS  Y11, Y9, Y9
	VANDPS  Y15, Y9, Y9
	VMAXPS  STRETCH(SP), Y9, Y9
	VMOVUPS Y9, STRETCH(SP)

	ADDQ $(8*Row__size), SI
	ADDQ $8, CX
	CMPQ CX, $64
	JNE  next

	FOLD(VMINPS, LEAST+0, Bounds_Least+0)
	FOLD(VMINPS, LEAST+32, Bounds_Least+4)
	FOLD(VMINPS, LEAST+64, Bounds_Least+8)
	FOLD(VMAXPS, MOST+0, Bounds_Most+0)
	FOLD(VMAXPS, MOST+32, Bounds_Most+4)
	FOLD(VMAXPS, MOST+64, Bounds_Most+8)
	FOLD(VMAXPS, STRETCH, Bounds_Stretch2)
	FOLD(VORPS, POISON, Bounds_Poison)
	ANDQ BX, R8
	ANDQ BX, R9
	MOVQ R8, Bounds_Mirrored(DI)
	MOVQ R9, Bounds_Uneven(DI)
	VZEROUPPER
	RET
