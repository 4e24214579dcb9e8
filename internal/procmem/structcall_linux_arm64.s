#include "textflag.h"

GLOBL ·structCallAddress(SB), NOPTR|RODATA, $8
DATA ·structCallAddress(SB)/8, $structCall<>(SB)

// R0 is the function, and R1 the address of its result.
TEXT structCall<>(SB), NOSPLIT|NOFRAME, $0
	MOVD R1, R8
	MOVD R0, R16
	JMP  (R16)
