// The callbacks, in the C calling convention of Linux and macOS.
// Every constant fits its instruction: the assembler would build a larger one in R27, which C keeps.

#include "go_asm.h"
#include "textflag.h"

// ATOMIC_ADD adds to the word at an address, leaves the sum in R9, and uses R10.
// Exclusive loads and stores work on every arm64 processor, unlike LDADD.
#define ATOMIC_ADD(amount, address) \
	LDAXR (address), R9; \
	ADD   amount, R9; \
	STLXR R9, (address), R10; \
	CBNZW R10, -3(PC)

// ENTER saves the link, the frame pointer and R19 to R22.
#define ENTER \
	SUB  $48, RSP; \
	STP  (R29, R30), 0(RSP); \
	STP  (R19, R20), 16(RSP); \
	STP  (R21, R22), 32(RSP); \
	MOVD RSP, R29

#define LEAVE \
	LDP 32(RSP), (R21, R22); \
	LDP 16(RSP), (R19, R20); \
	LDP 0(RSP), (R29, R30); \
	ADD $48, RSP

GLOBL ·allocateAddress(SB), NOPTR|RODATA, $8
DATA ·allocateAddress(SB)/8, $allocate<>(SB)
GLOBL ·reallocateAddress(SB), NOPTR|RODATA, $8
DATA ·reallocateAddress(SB)/8, $reallocate<>(SB)
GLOBL ·releaseAddress(SB), NOPTR|RODATA, $8
DATA ·releaseAddress(SB)/8, $release<>(SB)

// void *allocate(tagged *user, size_t size, size_t alignment, int scope)
// R19 is shared, R20 the size, R21 the alignment and R22 the cell.
TEXT allocate<>(SB), NOSPLIT|NOFRAME, $0
	ENTER
	MOVD tagged_owner(R0), R19
	MOVD R1, R20

	// A scope from a later Vulkan counts as the last one known.
	MOVD  $(const_ScopeCount-1), R4
	CMPW  R4, R3
	CSELW HI, R4, R3, R3
	MOVD  tagged_firstCell(R0), R22
	ADD   R3<<const_sizeClassBits, R22

	// malloc aligns to 16, so that much alignment or more leaves room for the header.
	MOVD $header__size, R4
	CMP  R4, R2
	CSEL HI, R2, R4, R21
	ADDS R20, R21, R0
	CSEL HS, ZR, R0, R0
	BHS  done
	MOVD shared_malloc(R19), R16
	CALL (R16)
	CBZ  R0, done

	// R0 becomes the first aligned address above malloc's, and R1 the distance to it.
	MOVD R0, R1
	ADD  R21, R0
	NEG  R21, R21
	AND  R21, R0
	SUB  R1, R0, R1

	// R2 becomes the size class, from the top bit of max(size, 16) - 1.
	MOVD $(1<<const_smallestClassBits), R2
	CMP  R2, R20
	CSEL HI, R20, R2, R2
	SUB  $1, R2
	CLZ  R2, R2
	MOVD $(64-const_smallestClassBits), R3
	SUB  R2, R3, R2
	MOVD $(const_SizeClassCount-1), R3
	CMP  R3, R2
	CSEL HI, R3, R2, R2
	ADD  R2, R22

	MOVD R20, (header_size-header__size)(R0)
	MOVW R1, (header_offset-header__size)(R0)
	MOVW R22, (header_cell-header__size)(R0)

	// R3 is the address of each counter in turn.
	ADD $shared_allocations, R19, R3
	ADD R2<<3, R3
	ATOMIC_ADD($1, R3)
	ADD $shared_cells, R19, R3
	ADD R22<<3, R3
	ATOMIC_ADD(R20, R3)
	ADD $shared_liveBytes, R19, R3
	ATOMIC_ADD(R20, R3)
	ADD $shared_peakBytes, R19, R3

raise:
	LDAXR (R3), R4
	CMP   R4, R9
	BLE   done
	STLXR R9, (R3), R10
	CBNZW R10, raise

done:
	LEAVE
	RET

// void release(tagged *user, void *memory)
// R2 is shared, R4 the negated size, R5 the cell, then the class, and R3 each counter's address.
TEXT release<>(SB), NOSPLIT|NOFRAME, $0
	CBZ   R1, done
	MOVD  tagged_owner(R0), R2
	MOVD  (header_size-header__size)(R1), R4
	MOVWU (header_cell-header__size)(R1), R5
	MOVWU (header_offset-header__size)(R1), R0
	SUB   R0, R1, R0
	MOVD  shared_free(R2), R16
	NEG   R4, R4
	ADD   $shared_cells, R2, R3
	ADD   R5<<3, R3
	ATOMIC_ADD(R4, R3)
	ADD   $shared_liveBytes, R2, R3
	ATOMIC_ADD(R4, R3)

	// Counting the free is the last use of shared, which Close may give back at once.
	AND $(const_SizeClassCount-1), R5
	ADD $shared_frees, R2, R3
	ADD R5<<3, R3
	ATOMIC_ADD($1, R3)
	JMP (R16)

done:
	RET

// void *reallocate(tagged *user, void *original, size_t size, size_t alignment, int scope)
// R19 is user, R20 the original, R21 the size and R22 the result.
TEXT reallocate<>(SB), NOSPLIT|NOFRAME, $0
	ENTER
	MOVD R0, R19
	MOVD R1, R20
	MOVD R2, R21
	MOVD ZR, R22
	CBZ  R21, drop

	// If this fails, the original stays valid.
	MOVD R21, R1
	MOVD R3, R2
	MOVD R4, R3
	CALL allocate<>(SB)
	MOVD R0, R22
	CBZ  R22, done
	CBZ  R20, done

	MOVD R20, R1
	MOVD (header_size-header__size)(R20), R2
	CMP  R21, R2
	CSEL HI, R21, R2, R2
	MOVD tagged_owner(R19), R16
	MOVD shared_memcpy(R16), R16
	CALL (R16)

drop:
	MOVD R19, R0
	MOVD R20, R1
	CALL release<>(SB)

done:
	MOVD R22, R0
	LEAVE
	RET
