//go:build !windows

#include "go_asm.h"
#include "textflag.h"

GLOBL ·trampoline(SB), NOPTR|RODATA, $8
DATA ·trampoline(SB)/8, $unpack<>(SB)

// R0 is the Caller, which R19 keeps across the call. R30 is the return address.
TEXT unpack<>(SB), NOSPLIT|NOFRAME, $0
	STP.W (R19, R30), -32(RSP)
	MOVD  R0, R19
	LDP   (Caller_args+0)(R19), (R0, R1)
	LDP   (Caller_args+16)(R19), (R2, R3)
	LDP   (Caller_args+32)(R19), (R4, R5)
	LDP   (Caller_args+48)(R19), (R6, R7)
	MOVD  Caller_function(R19), R16
	CALL  (R16)
	MOVD  R0, Caller_result(R19)
	LDP.P 32(RSP), (R19, R30)
	RET
