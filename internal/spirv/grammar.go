package spirv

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
var rules = map[uint32]rule{
	8: {"Line", "-:S##", secAnywhere}, 317: {"NoLine", "-:", secAnywhere},
	17: {"Capability", "-:#", secCapabilities}, 10: {"Extension", "-:s", secExtensions},
	11: {"ExtInstImport", "r:s", secImports}, 14: {"MemoryModel", "-:##", secMemoryModel},
	15: {"EntryPoint", "-:#@s*@", secEntryPoints}, 16: {"ExecutionMode", "-:@#*#", secModes},
	2: {"SourceContinued", "-:s", secSources}, 3: {"Source", "-:##?Ss", secSources}, 4: {"SourceExtension", "-:s", secSources},
	7: {"String", "r:s", secSources}, 5: {"Name", "-:@s", secNames}, 6: {"MemberName", "-:@#s", secNames},
	330: {"ModuleProcessed", "-:s", secProcesses}, 71: {"Decorate", "-:@#*#", secDecorations},
	72: {"MemberDecorate", "-:@##*#", secDecorations},

	19: {"TypeVoid", "r:", secGlobals}, 20: {"TypeBool", "r:", secGlobals}, 21: {"TypeInt", "r:##", secGlobals},
	22: {"TypeFloat", "r:#", secGlobals}, 23: {"TypeVector", "r:t#", secGlobals}, 24: {"TypeMatrix", "r:t#", secGlobals},
	25: {"TypeImage", "r:t######", secGlobals}, 26: {"TypeSampler", "r:", secGlobals},
	27: {"TypeSampledImage", "r:t", secGlobals}, 28: {"TypeArray", "r:tc", secGlobals},
	29: {"TypeRuntimeArray", "r:t", secGlobals}, 30: {"TypeStruct", "r:t*t", secGlobals},
	32: {"TypePointer", "r:#t", secGlobals}, 33: {"TypeFunction", "r:t*t", secGlobals}, 41: {"ConstantTrue", "B:", secGlobals},
	42: {"ConstantFalse", "B:", secGlobals}, 43: {"Constant", "N:#", secGlobals}, 44: {"ConstantComposite", "x:*c", secGlobals},
	46: {"ConstantNull", "x:", secGlobals}, 48: {"SpecConstantTrue", "B:", secGlobals},
	49: {"SpecConstantFalse", "B:", secGlobals}, 50: {"SpecConstant", "N:#", secGlobals},
	51: {"SpecConstantComposite", "x:*c", secGlobals}, 52: {"SpecConstantOp", "x:#*#", secGlobals},

	1: {"Undef", "x:", secGlobalsOrCode}, 12: {"ExtInst", "a:@#*#", secGlobalsOrCode},
	59: {"Variable", "p:#?c", secGlobalsOrCode},

	0: {"Nop", "-:", secCode}, 54: {"Function", "a:#t", secCode}, 55: {"FunctionParameter", "a:", secCode},
	56: {"FunctionEnd", "-:", secCode}, 57: {"FunctionCall", "a:@*a", secCode}, 61: {"Load", "x:p*#", secCode},
	62: {"Store", "-:px*#", secCode}, 63: {"CopyMemory", "-:pp", secCode}, 65: {"AccessChain", "p:p*I", secCode},
	66: {"InBoundsAccessChain", "p:p*I", secCode}, 68: {"ArrayLength", "I:p#", secCode},
	77: {"VectorExtractDynamic", "x:xI", secCode}, 78: {"VectorInsertDynamic", "x:=xI", secCode},
	79: {"VectorShuffle", "x:xx*#", secCode}, 80: {"CompositeConstruct", "x:*x", secCode},
	81: {"CompositeExtract", "x:x#*#", secCode}, 82: {"CompositeInsert", "x:x=#*#", secCode}, 83: {"CopyObject", "a:=", secCode},
	84: {"Transpose", "m:m", secCode}, 400: {"CopyLogical", "x:x", secCode}, 86: {"SampledImage", "x:xx", secCode},
	87: {"ImageSampleImplicitLod", "n:xn?#*n", secCode}, 88: {"ImageSampleExplicitLod", "n:xn#*n", secCode},
	89: {"ImageSampleDrefImplicitLod", "F:xnF?#*n", secCode}, 90: {"ImageSampleDrefExplicitLod", "F:xnF#*n", secCode},
	91: {"ImageSampleProjImplicitLod", "n:xn?#*n", secCode}, 92: {"ImageSampleProjExplicitLod", "n:xn#*n", secCode},
	93: {"ImageSampleProjDrefImplicitLod", "F:xnF?#*n", secCode}, 94: {"ImageSampleProjDrefExplicitLod", "F:xnF#*n", secCode},
	95: {"ImageFetch", "n:xn?#*n", secCode}, 96: {"ImageGather", "n:xnI?#*n", secCode},
	97: {"ImageDrefGather", "n:xnF?#*n", secCode}, 100: {"Image", "x:x", secCode}, 103: {"ImageQuerySizeLod", "i:xI", secCode},
	104: {"ImageQuerySize", "i:x", secCode}, 105: {"ImageQueryLod", "f:xn", secCode}, 106: {"ImageQueryLevels", "I:x", secCode},
	107: {"ImageQuerySamples", "I:x", secCode}, 109: {"ConvertFToU", "u:f", secCode}, 110: {"ConvertFToS", "i:f", secCode},
	111: {"ConvertSToF", "f:i", secCode}, 112: {"ConvertUToF", "f:i", secCode}, 116: {"QuantizeToF16", "f:=", secCode},
	124: {"Bitcast", "n:n", secCode}, 126: {"SNegate", "i:i", secCode}, 127: {"FNegate", "f:=", secCode},
	128: {"IAdd", "i:ii", secCode}, 129: {"FAdd", "f:==", secCode}, 130: {"ISub", "i:ii", secCode},
	131: {"FSub", "f:==", secCode}, 132: {"IMul", "i:ii", secCode}, 133: {"FMul", "f:==", secCode},
	134: {"UDiv", "u:==", secCode}, 135: {"SDiv", "i:ii", secCode}, 136: {"FDiv", "f:==", secCode},
	137: {"UMod", "u:==", secCode}, 138: {"SRem", "i:ii", secCode}, 139: {"SMod", "i:ii", secCode},
	140: {"FRem", "f:==", secCode}, 141: {"FMod", "f:==", secCode}, 142: {"VectorTimesScalar", "f:=F", secCode},
	143: {"MatrixTimesScalar", "m:=F", secCode}, 144: {"VectorTimesMatrix", "f:gm", secCode},
	145: {"MatrixTimesVector", "f:mg", secCode}, 146: {"MatrixTimesMatrix", "m:mm", secCode},
	147: {"OuterProduct", "m:gg", secCode}, 148: {"Dot", "F:g~", secCode}, 149: {"IAddCarry", "x:n~", secCode},
	150: {"ISubBorrow", "x:n~", secCode}, 151: {"UMulExtended", "x:n~", secCode}, 152: {"SMulExtended", "x:n~", secCode},
	154: {"Any", "B:x", secCode}, 155: {"All", "B:x", secCode}, 156: {"IsNan", "b:f", secCode}, 157: {"IsInf", "b:f", secCode},
	164: {"LogicalEqual", "b:==", secCode}, 165: {"LogicalNotEqual", "b:==", secCode}, 166: {"LogicalOr", "b:==", secCode},
	167: {"LogicalAnd", "b:==", secCode}, 168: {"LogicalNot", "b:=", secCode}, 169: {"Select", "x:x==", secCode},
	170: {"IEqual", "b:ii", secCode}, 171: {"INotEqual", "b:ii", secCode}, 172: {"UGreaterThan", "b:ii", secCode},
	173: {"SGreaterThan", "b:ii", secCode}, 174: {"UGreaterThanEqual", "b:ii", secCode},
	175: {"SGreaterThanEqual", "b:ii", secCode}, 176: {"ULessThan", "b:ii", secCode}, 177: {"SLessThan", "b:ii", secCode},
	178: {"ULessThanEqual", "b:ii", secCode}, 179: {"SLessThanEqual", "b:ii", secCode}, 180: {"FOrdEqual", "b:ff", secCode},
	181: {"FUnordEqual", "b:ff", secCode}, 182: {"FOrdNotEqual", "b:ff", secCode}, 183: {"FUnordNotEqual", "b:ff", secCode},
	184: {"FOrdLessThan", "b:ff", secCode}, 185: {"FUnordLessThan", "b:ff", secCode}, 186: {"FOrdGreaterThan", "b:ff", secCode},
	187: {"FUnordGreaterThan", "b:ff", secCode}, 188: {"FOrdLessThanEqual", "b:ff", secCode},
	189: {"FUnordLessThanEqual", "b:ff", secCode}, 190: {"FOrdGreaterThanEqual", "b:ff", secCode},
	191: {"FUnordGreaterThanEqual", "b:ff", secCode}, 194: {"ShiftRightLogical", "i:ii", secCode},
	195: {"ShiftRightArithmetic", "i:ii", secCode}, 196: {"ShiftLeftLogical", "i:ii", secCode},
	197: {"BitwiseOr", "i:ii", secCode}, 198: {"BitwiseXor", "i:ii", secCode}, 199: {"BitwiseAnd", "i:ii", secCode},
	200: {"Not", "i:i", secCode}, 201: {"BitFieldInsert", "i:==II", secCode}, 202: {"BitFieldSExtract", "i:=II", secCode},
	203: {"BitFieldUExtract", "i:=II", secCode}, 204: {"BitReverse", "i:=", secCode}, 205: {"BitCount", "i:i", secCode},
	207: {"DPdx", "f:=", secCode}, 208: {"DPdy", "f:=", secCode}, 209: {"Fwidth", "f:=", secCode},
	210: {"DPdxFine", "f:=", secCode}, 211: {"DPdyFine", "f:=", secCode}, 212: {"FwidthFine", "f:=", secCode},
	213: {"DPdxCoarse", "f:=", secCode}, 214: {"DPdyCoarse", "f:=", secCode}, 215: {"FwidthCoarse", "f:=", secCode},
	245: {"Phi", "x:*@", secCode}, 246: {"LoopMerge", "-:@@#*#", secCode}, 247: {"SelectionMerge", "-:@#", secCode},
	248: {"Label", "r:", secCode}, 249: {"Branch", "-:@", secCode}, 250: {"BranchConditional", "-:B@@*#", secCode},
	251: {"Switch", "-:I@*#", secCode}, 252: {"Kill", "-:", secCode}, 253: {"Return", "-:", secCode},
	254: {"ReturnValue", "-:x", secCode}, 255: {"Unreachable", "-:", secCode}, 4416: {"TerminateInvocation", "-:", secCode},
}

// glslForms has the instructions of GLSL.std.450, likewise.
var glslForms = map[uint32]struct{ name, form string }{
	1: {"Round", "f:="}, 2: {"RoundEven", "f:="}, 3: {"Trunc", "f:="}, 4: {"FAbs", "f:="}, 5: {"SAbs", "i:i"},
	6: {"FSign", "f:="}, 7: {"SSign", "i:i"}, 8: {"Floor", "f:="}, 9: {"Ceil", "f:="}, 10: {"Fract", "f:="},
	11: {"Radians", "f:="}, 12: {"Degrees", "f:="}, 13: {"Sin", "f:="}, 14: {"Cos", "f:="}, 15: {"Tan", "f:="},
	16: {"Asin", "f:="}, 17: {"Acos", "f:="}, 18: {"Atan", "f:="}, 19: {"Sinh", "f:="}, 20: {"Cosh", "f:="}, 21: {"Tanh", "f:="},
	22: {"Asinh", "f:="}, 23: {"Acosh", "f:="}, 24: {"Atanh", "f:="}, 25: {"Atan2", "f:=="}, 26: {"Pow", "f:=="},
	27: {"Exp", "f:="}, 28: {"Log", "f:="}, 29: {"Exp2", "f:="}, 30: {"Log2", "f:="}, 31: {"Sqrt", "f:="},
	32: {"InverseSqrt", "f:="}, 33: {"Determinant", "F:m"}, 34: {"MatrixInverse", "m:="}, 35: {"Modf", "f:=p"},
	36: {"ModfStruct", "x:g"}, 37: {"FMin", "f:=="}, 38: {"UMin", "i:ii"}, 39: {"SMin", "i:ii"}, 40: {"FMax", "f:=="},
	41: {"UMax", "i:ii"}, 42: {"SMax", "i:ii"}, 43: {"FClamp", "f:==="}, 44: {"UClamp", "i:iii"}, 45: {"SClamp", "i:iii"},
	46: {"FMix", "f:==="}, 48: {"Step", "f:=="}, 49: {"SmoothStep", "f:==="}, 50: {"Fma", "f:==="}, 51: {"Frexp", "f:=p"},
	52: {"FrexpStruct", "x:g"}, 53: {"Ldexp", "f:=i"}, 54: {"PackSnorm4x8", "I:4"}, 55: {"PackUnorm4x8", "I:4"},
	56: {"PackSnorm2x16", "I:2"}, 57: {"PackUnorm2x16", "I:2"}, 58: {"PackHalf2x16", "I:2"}, 60: {"UnpackSnorm2x16", "2:I"},
	61: {"UnpackUnorm2x16", "2:I"}, 62: {"UnpackHalf2x16", "2:I"}, 63: {"UnpackSnorm4x8", "4:I"}, 64: {"UnpackUnorm4x8", "4:I"},
	66: {"Length", "F:g"}, 67: {"Distance", "F:g~"}, 68: {"Cross", "3:=="}, 69: {"Normalize", "f:="},
	70: {"FaceForward", "f:==="}, 71: {"Reflect", "f:=="}, 72: {"Refract", "f:==F"}, 73: {"FindILsb", "i:i"},
	74: {"FindSMsb", "i:i"}, 75: {"FindUMsb", "i:i"}, 79: {"NMin", "f:=="}, 80: {"NMax", "f:=="}, 81: {"NClamp", "f:==="},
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
