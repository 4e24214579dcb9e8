//go:build !windows

#include "go_asm.h"
#include "textflag.h"

GLOBL ·trampoline(SB), NOPTR|RODATA, $8
DATA ·trampoline(SB)/8, $unpack<>(SB)

// DI is the Caller, which BX keeps across the call. Three pushes leave the stack aligned to 16.
TEXT unpack<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ BX
	MOVQ  DI, BX
	PUSHQ (Caller_args+56)(BX)
	PUSHQ (Caller_args+48)(BX)
	MOVQ  (Caller_args+0)(BX), DI
	MOVQ  (Caller_args+8)(BX), SI
	MOVQ  (Caller_args+16)(BX), DX
	MOVQ  (Caller_args+24)(BX), CX
	MOVQ  (Caller_args+32)(BX), R8
	MOVQ  (Caller_args+40)(BX), R9
	MOVQ  Caller_function(BX), R10
	XORL  AX, AX
	CALL  R10
	MOVQ  AX, Caller_result(BX)
	POPQ  CX
	POPQ  CX
	POPQ  BX
	RET
