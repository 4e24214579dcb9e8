// The callbacks, in the C calling convention of System V or of Windows.
// AX, R10 and R11 are scratch in both and carry no arguments. BX and R12 to R15 are kept by both.

#include "go_asm.h"
#include "textflag.h"

#ifdef GOOS_windows
#define ARG0 CX
#define ARG1 DX
#define ARG2 R8
#define ARG3 R9
#define ARG4 40(SP) // On entry: above the return address and the shadow space.
#else
#define ARG0 DI
#define ARG1 SI
#define ARG2 DX
#define ARG3 CX
#define ARG4 R8
#endif

// Windows lets a callee use 32 bytes of its caller's stack.
#define SHADOW 32

GLOBL ·allocateAddress(SB), NOPTR|RODATA, $8
DATA ·allocateAddress(SB)/8, $allocate<>(SB)
GLOBL ·reallocateAddress(SB), NOPTR|RODATA, $8
DATA ·reallocateAddress(SB)/8, $reallocate<>(SB)
GLOBL ·releaseAddress(SB), NOPTR|RODATA, $8
DATA ·releaseAddress(SB)/8, $release<>(SB)

// void *allocate(tagged *user, size_t size, size_t alignment, int scope)
// BX is shared, R12 the size, R13 the alignment and R14 the cell.
TEXT allocate<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ BX
	PUSHQ R12
	PUSHQ R13
	PUSHQ R14
	ADJSP $(SHADOW+8)
	MOVQ  tagged_owner(ARG0), BX
	MOVQ  ARG1, R12
	MOVQ  ARG2, R13

	// A scope from a later Vulkan counts as the last one known.
	MOVL    ARG3, R14
	MOVL    $(const_ScopeCount-1), AX
	CMPL    R14, AX
	CMOVLHI AX, R14
	SHLQ    $const_sizeClassBits, R14
	ADDQ    tagged_firstCell(ARG0), R14

	// malloc aligns to 16, so that much alignment or more leaves room for the header.
	MOVL    $header__size, AX
	CMPQ    R13, AX
	CMOVQCS AX, R13
	XORL    AX, AX
	MOVQ    R12, ARG0
	ADDQ    R13, ARG0
	JCS     done
	MOVQ    shared_malloc(BX), AX
	CALL    AX
	TESTQ   AX, AX
	JEQ     done

	// AX becomes the first aligned address above malloc's, and R10 the distance to it.
	MOVQ AX, R10
	ADDQ R13, AX
	NEGQ R13
	ANDQ R13, AX
	SUBQ AX, R10
	NEGQ R10

	// R11 becomes the size class, from the top bit of max(size, 16) - 1.
	MOVL    $(1<<const_smallestClassBits), R11
	CMPQ    R12, R11
	CMOVQHI R12, R11
	DECQ    R11
	BSRQ    R11, R11
	SUBL    $(const_smallestClassBits-1), R11
	MOVL    $(const_SizeClassCount-1), R13
	CMPL    R11, R13
	CMOVLHI R13, R11
	ADDQ    R11, R14

	MOVQ R12, (header_size-header__size)(AX)
	MOVL R10, (header_offset-header__size)(AX)
	MOVL R14, (header_cell-header__size)(AX)

	LOCK
	INCQ  shared_allocations(BX)(R11*8)
	LOCK
	ADDQ  R12, shared_cells(BX)(R14*8)
	MOVQ  R12, R10
	LOCK
	XADDQ R10, shared_liveBytes(BX)
	ADDQ  R12, R10

	// R10 is the live total. R13 keeps the result while AX serves the exchange.
	MOVQ AX, R13
	MOVQ shared_peakBytes(BX), AX

raise:
	CMPQ     R10, AX
	JLE      raised
	LOCK
	CMPXCHGQ R10, shared_peakBytes(BX)
	JNE      raise

raised:
	MOVQ R13, AX

done:
	ADJSP $-(SHADOW+8)
	POPQ  R14
	POPQ  R13
	POPQ  R12
	POPQ  BX
	RET

// void release(tagged *user, void *memory)
// AX is shared, R10 the negated size and R11 the cell, then the class.
TEXT release<>(SB), NOSPLIT|NOFRAME, $0
	TESTQ ARG1, ARG1
	JEQ   done
	MOVQ  tagged_owner(ARG0), AX
	MOVQ  (header_size-header__size)(ARG1), R10
	MOVL  (header_cell-header__size)(ARG1), R11
	MOVL  (header_offset-header__size)(ARG1), ARG2
	MOVQ  ARG1, ARG0
	SUBQ  ARG2, ARG0
	MOVQ  shared_free(AX), ARG2
	NEGQ  R10
	LOCK
	ADDQ  R10, shared_cells(AX)(R11*8)
	LOCK
	ADDQ  R10, shared_liveBytes(AX)

	// Counting the free is the last use of shared, which Close may give back at once.
	ANDL $(const_SizeClassCount-1), R11
	LOCK
	INCQ shared_frees(AX)(R11*8)
	JMP  ARG2

done:
	RET

// void *reallocate(tagged *user, void *original, size_t size, size_t alignment, int scope)
// BX is user, R12 the original, R13 the size and R14 the result.
TEXT reallocate<>(SB), NOSPLIT|NOFRAME, $0
	MOVL  ARG4, AX
	PUSHQ BX
	PUSHQ R12
	PUSHQ R13
	PUSHQ R14
	ADJSP $(SHADOW+8)
	MOVQ  ARG0, BX
	MOVQ  ARG1, R12
	MOVQ  ARG2, R13
	XORL  R14, R14
	TESTQ R13, R13
	JEQ   drop

	// If this fails, the original stays valid.
	MOVQ  R13, ARG1
	MOVQ  ARG3, ARG2
	MOVL  AX, ARG3
	CALL  allocate<>(SB)
	MOVQ  AX, R14
	TESTQ R14, R14
	JEQ   done
	TESTQ R12, R12
	JEQ   done

	MOVQ    R14, ARG0
	MOVQ    R12, ARG1
	MOVQ    (header_size-header__size)(R12), ARG2
	CMPQ    ARG2, R13
	CMOVQHI R13, ARG2
	MOVQ    tagged_owner(BX), AX
	MOVQ    shared_memcpy(AX), AX
	CALL    AX

drop:
	MOVQ BX, ARG0
	MOVQ R12, ARG1
	CALL release<>(SB)

done:
	MOVQ  R14, AX
	ADJSP $-(SHADOW+8)
	POPQ  R14
	POPQ  R13
	POPQ  R12
	POPQ  BX
	RET
