package spirv

import (
	"strconv"
	"strings"
)

// A section is a part of a module. They come in this order.
type section uint8

const (
	secCapabilities section = iota
	secExtensions
	secImports
	secMemoryModel
	secEntryPoints
	secModes
	secSources
	secNames
	secProcesses
	secDecorations
	secGlobals
	secCode

	secGlobalsOrCode
	secAnywhere
)

// A rule gives the form of an instruction: a letter for its result, a colon, and one for each operand.
//
//   - no result              r  a result without a type
//     #  a literal word         s  a literal string
//     t  a type                 S  an OpString
//     @  any id, maybe later    c  a constant
//     ?  the rest may be absent *  the next repeats to the end
//
// The other letters stand for a value, by its type:
//
//	a  any                    x  any but void, a pointer or an open array
//	=  the result's           ~  the previous operand's
//	p  a pointer              m  a matrix
//	n  numbers                g  floats
//	2, 3, 4  that many floats
//	f, i, u, b  as many floats, integers, unsigned integers or booleans as the result has
//	F, I, N, B  one float, integer, number or boolean
type rule struct {
	name, form string
	section    section
}

// rules has the instructions that vertex and fragment shaders can use on a device with no optional features.
var rules = readRules(map[section]string{
	secCapabilities: `17 -:# Capability`,
	secExtensions:   `10 -:s Extension`,
	secImports:      `11 r:s ExtInstImport`,
	secMemoryModel:  `14 -:## MemoryModel`,
	secEntryPoints:  `15 -:#@s*@ EntryPoint`,
	secModes:        `16 -:@#*# ExecutionMode`,
	secSources:      `2 -:s SourceContinued, 3 -:##?Ss Source, 4 -:s SourceExtension, 7 r:s String`,
	secNames:        `5 -:@s Name, 6 -:@#s MemberName`,
	secProcesses:    `330 -:s ModuleProcessed`,
	secDecorations:  `71 -:@#*# Decorate, 72 -:@##*# MemberDecorate`,
	secGlobals: `
		19 r: TypeVoid TypeBool, 21 r:## TypeInt, 22 r:# TypeFloat, 23 r:t# TypeVector TypeMatrix,
		25 r:t###### TypeImage, 26 r: TypeSampler, 27 r:t TypeSampledImage, 28 r:tc TypeArray, 29 r:t TypeRuntimeArray,
		30 r:t*t TypeStruct, 32 r:#t TypePointer, 33 r:t*t TypeFunction, 41 B: ConstantTrue ConstantFalse,
		43 N:# Constant, 44 x:*c ConstantComposite, 46 x: ConstantNull, 48 B: SpecConstantTrue SpecConstantFalse,
		50 N:# SpecConstant, 51 x:*c SpecConstantComposite, 52 x:#*# SpecConstantOp`,
	secCode: `
		0 -: Nop, 54 a:#t Function, 55 a: FunctionParameter, 56 -: FunctionEnd, 57 a:@*a FunctionCall, 61 x:p*# Load,
		62 -:px*# Store, 63 -:pp CopyMemory, 65 p:p*I AccessChain InBoundsAccessChain, 68 I:p# ArrayLength,
		77 x:xI VectorExtractDynamic, 78 x:=xI VectorInsertDynamic, 79 x:xx*# VectorShuffle, 80 x:*x CompositeConstruct,
		81 x:x#*# CompositeExtract, 82 x:x=#*# CompositeInsert, 83 a:= CopyObject, 84 m:m Transpose,
		86 x:xx SampledImage, 87 n:xn?#*n ImageSampleImplicitLod, 88 n:xn#*n ImageSampleExplicitLod,
		89 F:xnF?#*n ImageSampleDrefImplicitLod, 90 F:xnF#*n ImageSampleDrefExplicitLod,
		91 n:xn?#*n ImageSampleProjImplicitLod, 92 n:xn#*n ImageSampleProjExplicitLod,
		93 F:xnF?#*n ImageSampleProjDrefImplicitLod, 94 F:xnF#*n ImageSampleProjDrefExplicitLod, 95 n:xn?#*n ImageFetch,
		96 n:xnI?#*n ImageGather, 97 n:xnF?#*n ImageDrefGather, 100 x:x Image, 103 i:xI ImageQuerySizeLod,
		104 i:x ImageQuerySize, 105 f:xn ImageQueryLod, 106 I:x ImageQueryLevels ImageQuerySamples, 109 u:f ConvertFToU,
		110 i:f ConvertFToS, 111 f:i ConvertSToF ConvertUToF, 116 f:= QuantizeToF16, 124 n:n Bitcast, 126 i:i SNegate,
		127 f:= FNegate, 128 i:ii IAdd, 129 f:== FAdd, 130 i:ii ISub, 131 f:== FSub, 132 i:ii IMul, 133 f:== FMul,
		134 u:== UDiv, 135 i:ii SDiv, 136 f:== FDiv, 137 u:== UMod, 138 i:ii SRem SMod, 140 f:== FRem FMod,
		142 f:=F VectorTimesScalar, 143 m:=F MatrixTimesScalar, 144 f:gm VectorTimesMatrix, 145 f:mg MatrixTimesVector,
		146 m:mm MatrixTimesMatrix, 147 m:gg OuterProduct, 148 F:g~ Dot,
		149 x:n~ IAddCarry ISubBorrow UMulExtended SMulExtended, 154 B:x Any All, 156 b:f IsNan IsInf,
		164 b:== LogicalEqual LogicalNotEqual LogicalOr LogicalAnd, 168 b:= LogicalNot, 169 x:x== Select,
		170 b:ii IEqual INotEqual UGreaterThan SGreaterThan UGreaterThanEqual SGreaterThanEqual ULessThan SLessThan
		ULessThanEqual SLessThanEqual,
		180 b:ff FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan FOrdGreaterThan
		FUnordGreaterThan FOrdLessThanEqual FUnordLessThanEqual FOrdGreaterThanEqual FUnordGreaterThanEqual,
		194 i:ii ShiftRightLogical ShiftRightArithmetic ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd, 200 i:i Not,
		201 i:==II BitFieldInsert, 202 i:=II BitFieldSExtract BitFieldUExtract, 204 i:= BitReverse, 205 i:i BitCount,
		207 f:= DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine DPdxCoarse DPdyCoarse FwidthCoarse, 245 x:*@ Phi,
		246 -:@@#*# LoopMerge, 247 -:@# SelectionMerge, 248 r: Label, 249 -:@ Branch, 250 -:B@@*# BranchConditional,
		251 -:I@*# Switch, 252 -: Kill Return, 254 -:x ReturnValue, 255 -: Unreachable, 400 x:x CopyLogical,
		4416 -: TerminateInvocation`,
	secGlobalsOrCode: `1 x: Undef, 12 a:@#*# ExtInst, 59 p:#?c Variable`,
	secAnywhere:      `8 -:S## Line, 317 -: NoLine`,
})

// glslRules has the instructions of GLSL.std.450.
var glslRules = readRules(map[section]string{
	secCode: `
		1 f:= Round RoundEven Trunc FAbs, 5 i:i SAbs, 6 f:= FSign, 7 i:i SSign,
		8 f:= Floor Ceil Fract Radians Degrees Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh,
		25 f:== Atan2 Pow, 27 f:= Exp Log Exp2 Log2 Sqrt InverseSqrt, 33 F:m Determinant, 34 m:= MatrixInverse,
		35 f:=p Modf, 36 x:g ModfStruct, 37 f:== FMin, 38 i:ii UMin SMin, 40 f:== FMax, 41 i:ii UMax SMax,
		43 f:=== FClamp, 44 i:iii UClamp SClamp, 46 f:=== FMix, 48 f:== Step, 49 f:=== SmoothStep Fma, 51 f:=p Frexp,
		52 x:g FrexpStruct, 53 f:=i Ldexp, 54 I:4 PackSnorm4x8 PackUnorm4x8,
		56 I:2 PackSnorm2x16 PackUnorm2x16 PackHalf2x16, 60 2:I UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16,
		63 4:I UnpackSnorm4x8 UnpackUnorm4x8, 66 F:g Length, 67 F:g~ Distance, 68 3:== Cross, 69 f:= Normalize,
		70 f:=== FaceForward, 71 f:== Reflect, 72 f:==F Refract, 73 i:i FindILsb FindSMsb FindUMsb, 79 f:== NMin NMax,
		81 f:=== NClamp`,
})

// readRules reads lists of runs, which commas separate. A run is an opcode, a form, and the names of
// the instructions that have that form, in the order of their opcodes from that one on.
func readRules(lists map[section]string) map[uint32]rule {
	all := map[uint32]rule{}
	for section, list := range lists {
		for run := range strings.SplitSeq(list, ",") {
			words := strings.Fields(run)
			first, _ := strconv.Atoi(words[0]) // The lists are constants.
			for i, name := range words[2:] {
				all[uint32(first+i)] = rule{name, words[1], section}
			}
		}
	}
	return all
}

// The opcodes that have checks of their own.
const (
	opUndef                          = 1
	opSource                         = 3
	opName                           = 5
	opMemberName                     = 6
	opString                         = 7
	opExtension                      = 10
	opExtInstImport                  = 11
	opExtInst                        = 12
	opMemoryModel                    = 14
	opEntryPoint                     = 15
	opExecutionMode                  = 16
	opCapability                     = 17
	opTypeVoid                       = 19
	opTypeBool                       = 20
	opTypeInt                        = 21
	opTypeFloat                      = 22
	opTypeVector                     = 23
	opTypeMatrix                     = 24
	opTypeImage                      = 25
	opTypeSampler                    = 26
	opTypeSampledImage               = 27
	opTypeArray                      = 28
	opTypeRuntimeArray               = 29
	opTypeStruct                     = 30
	opTypePointer                    = 32
	opTypeFunction                   = 33
	opConstantTrue                   = 41
	opConstant                       = 43
	opConstantComposite              = 44
	opConstantNull                   = 46
	opSpecConstantTrue               = 48
	opSpecConstant                   = 50
	opSpecConstantComposite          = 51
	opSpecConstantOp                 = 52
	opFunction                       = 54
	opFunctionParameter              = 55
	opFunctionEnd                    = 56
	opFunctionCall                   = 57
	opVariable                       = 59
	opLoad                           = 61
	opStore                          = 62
	opCopyMemory                     = 63
	opAccessChain                    = 65
	opInBoundsAccessChain            = 66
	opArrayLength                    = 68
	opMemberDecorate                 = 72
	opVectorExtractDynamic           = 77
	opVectorInsertDynamic            = 78
	opVectorShuffle                  = 79
	opCompositeConstruct             = 80
	opCompositeExtract               = 81
	opCompositeInsert                = 82
	opTranspose                      = 84
	opSampledImage                   = 86
	opImageSampleImplicitLod         = 87
	opImageSampleProjDrefExplicitLod = 94
	opImageFetch                     = 95
	opImageGather                    = 96
	opImageDrefGather                = 97
	opImage                          = 100
	opImageQuerySizeLod              = 103
	opImageQuerySize                 = 104
	opImageQueryLod                  = 105
	opImageQueryLevels               = 106
	opImageQuerySamples              = 107
	opQuantizeToF16                  = 116
	opBitcast                        = 124
	opSNegate                        = 126
	opSMod                           = 139
	opVectorTimesScalar              = 142
	opVectorTimesMatrix              = 144
	opMatrixTimesVector              = 145
	opMatrixTimesMatrix              = 146
	opOuterProduct                   = 147
	opDot                            = 148
	opIAddCarry                      = 149
	opISubBorrow                     = 150
	opUMulExtended                   = 151
	opSMulExtended                   = 152
	opAny                            = 154
	opAll                            = 155
	opLogicalEqual                   = 164
	opSelect                         = 169
	opSLessThanEqual                 = 179
	opShiftRightLogical              = 194
	opNot                            = 200
	opDPdx                           = 207
	opDPdxFine                       = 210
	opFwidthCoarse                   = 215
	opPhi                            = 245
	opLoopMerge                      = 246
	opSelectionMerge                 = 247
	opLabel                          = 248
	opBranch                         = 249
	opBranchConditional              = 250
	opSwitch                         = 251
	opKill                           = 252
	opReturn                         = 253
	opReturnValue                    = 254
	opUnreachable                    = 255
	opCopyLogical                    = 400
	opTerminateInvocation            = 4416
)
