// Code generated from vk.xml by internal/vk/gen. DO NOT EDIT.

package vk

// Limits, special values and the names of extensions.
const (
	MaxPhysicalDeviceNameSize              = 256
	UuidSize                               = 16
	LuidSize                               = 8
	MaxExtensionNameSize                   = 256
	MaxDescriptionSize                     = 256
	MaxMemoryTypes                         = 32
	MaxMemoryHeaps                         = 16
	LodClampNone                           = 1000.0
	RemainingMipLevels                     = 1<<32 - 1
	RemainingArrayLayers                   = 1<<32 - 1
	WholeSize                              = 1<<64 - 1
	AttachmentUnused                       = 1<<32 - 1
	QueueFamilyIgnored                     = 1<<32 - 1
	QueueFamilyExternal                    = 1<<32 - 2
	QueueFamilyForeignEXT                  = 1<<32 - 3
	SubpassExternal                        = 1<<32 - 1
	MaxDeviceGroupSize                     = 32
	MaxDriverNameSize                      = 256
	MaxDriverInfoSize                      = 256
	ShaderUnusedKHR                        = 1<<32 - 1
	MaxGlobalPrioritySizeKHR               = 16
	MaxShaderModuleIdentifierSizeEXT       = 32
	KHRSurfaceExtensionName                = "VK_KHR_surface"
	KHRSwapchainExtensionName              = "VK_KHR_swapchain"
	EXTSwapchainColorSpaceExtensionName    = "VK_EXT_swapchain_colorspace"
	EXTDebugUtilsExtensionName             = "VK_EXT_debug_utils"
	KHRPortabilitySubsetExtensionName      = "VK_KHR_portability_subset"
	EXTMemoryBudgetExtensionName           = "VK_EXT_memory_budget"
	EXTValidationFeaturesExtensionName     = "VK_EXT_validation_features"
	KHRPortabilityEnumerationExtensionName = "VK_KHR_portability_enumeration"
)

// The values of AccessFlags2.
const (
	Access2None                        AccessFlags2 = 0
	Access2IndirectCommandRead         AccessFlags2 = 1 << 0
	Access2IndexRead                   AccessFlags2 = 1 << 1
	Access2VertexAttributeRead         AccessFlags2 = 1 << 2
	Access2UniformRead                 AccessFlags2 = 1 << 3
	Access2InputAttachmentRead         AccessFlags2 = 1 << 4
	Access2ShaderRead                  AccessFlags2 = 1 << 5
	Access2ShaderWrite                 AccessFlags2 = 1 << 6
	Access2ColorAttachmentRead         AccessFlags2 = 1 << 7
	Access2ColorAttachmentWrite        AccessFlags2 = 1 << 8
	Access2DepthStencilAttachmentRead  AccessFlags2 = 1 << 9
	Access2DepthStencilAttachmentWrite AccessFlags2 = 1 << 10
	Access2TransferRead                AccessFlags2 = 1 << 11
	Access2TransferWrite               AccessFlags2 = 1 << 12
	Access2HostRead                    AccessFlags2 = 1 << 13
	Access2HostWrite                   AccessFlags2 = 1 << 14
	Access2MemoryRead                  AccessFlags2 = 1 << 15
	Access2MemoryWrite                 AccessFlags2 = 1 << 16
	Access2ShaderSampledRead           AccessFlags2 = 1 << 32
	Access2ShaderStorageRead           AccessFlags2 = 1 << 33
	Access2ShaderStorageWrite          AccessFlags2 = 1 << 34
)

// The values of AttachmentLoadOp.
const (
	AttachmentLoadOpLoad     AttachmentLoadOp = 0
	AttachmentLoadOpClear    AttachmentLoadOp = 1
	AttachmentLoadOpDontCare AttachmentLoadOp = 2
)

// The values of AttachmentStoreOp.
const (
	AttachmentStoreOpStore    AttachmentStoreOp = 0
	AttachmentStoreOpDontCare AttachmentStoreOp = 1
	AttachmentStoreOpNone     AttachmentStoreOp = 1000301000
)

// The values of BlendFactor.
const (
	BlendFactorZero                  BlendFactor = 0
	BlendFactorOne                   BlendFactor = 1
	BlendFactorSrcColor              BlendFactor = 2
	BlendFactorOneMinusSrcColor      BlendFactor = 3
	BlendFactorDstColor              BlendFactor = 4
	BlendFactorOneMinusDstColor      BlendFactor = 5
	BlendFactorSrcAlpha              BlendFactor = 6
	BlendFactorOneMinusSrcAlpha      BlendFactor = 7
	BlendFactorDstAlpha              BlendFactor = 8
	BlendFactorOneMinusDstAlpha      BlendFactor = 9
	BlendFactorConstantColor         BlendFactor = 10
	BlendFactorOneMinusConstantColor BlendFactor = 11
	BlendFactorConstantAlpha         BlendFactor = 12
	BlendFactorOneMinusConstantAlpha BlendFactor = 13
	BlendFactorSrcAlphaSaturate      BlendFactor = 14
	BlendFactorSrc1Color             BlendFactor = 15
	BlendFactorOneMinusSrc1Color     BlendFactor = 16
	BlendFactorSrc1Alpha             BlendFactor = 17
	BlendFactorOneMinusSrc1Alpha     BlendFactor = 18
)

// The values of BlendOp.
const (
	BlendOpAdd             BlendOp = 0
	BlendOpSubtract        BlendOp = 1
	BlendOpReverseSubtract BlendOp = 2
	BlendOpMin             BlendOp = 3
	BlendOpMax             BlendOp = 4
)

// The values of Bool32.
const (
	True  Bool32 = 1
	False Bool32 = 0
)

// The values of BorderColor.
const (
	BorderColorFloatTransparentBlack BorderColor = 0
	BorderColorIntTransparentBlack   BorderColor = 1
	BorderColorFloatOpaqueBlack      BorderColor = 2
	BorderColorIntOpaqueBlack        BorderColor = 3
	BorderColorFloatOpaqueWhite      BorderColor = 4
	BorderColorIntOpaqueWhite        BorderColor = 5
)

// The values of BufferCreateFlags.
const (
	BufferCreateSparseBinding              BufferCreateFlags = 1 << 0
	BufferCreateSparseResidency            BufferCreateFlags = 1 << 1
	BufferCreateSparseAliased              BufferCreateFlags = 1 << 2
	BufferCreateProtected                  BufferCreateFlags = 1 << 3
	BufferCreateDeviceAddressCaptureReplay BufferCreateFlags = 1 << 4
)

// The values of BufferUsageFlags.
const (
	BufferUsageTransferSrc         BufferUsageFlags = 1 << 0
	BufferUsageTransferDst         BufferUsageFlags = 1 << 1
	BufferUsageUniformTexelBuffer  BufferUsageFlags = 1 << 2
	BufferUsageStorageTexelBuffer  BufferUsageFlags = 1 << 3
	BufferUsageUniformBuffer       BufferUsageFlags = 1 << 4
	BufferUsageStorageBuffer       BufferUsageFlags = 1 << 5
	BufferUsageIndexBuffer         BufferUsageFlags = 1 << 6
	BufferUsageVertexBuffer        BufferUsageFlags = 1 << 7
	BufferUsageIndirectBuffer      BufferUsageFlags = 1 << 8
	BufferUsageShaderDeviceAddress BufferUsageFlags = 1 << 17
)

// The values of ColorComponentFlags.
const (
	ColorComponentR ColorComponentFlags = 1 << 0
	ColorComponentG ColorComponentFlags = 1 << 1
	ColorComponentB ColorComponentFlags = 1 << 2
	ColorComponentA ColorComponentFlags = 1 << 3
)

// The values of ColorSpaceKHR.
const (
	ColorSpaceSrgbNonlinearKHR         ColorSpaceKHR = 0
	ColorSpaceDisplayP3NonlinearEXT    ColorSpaceKHR = 1000104001
	ColorSpaceExtendedSrgbLinearEXT    ColorSpaceKHR = 1000104002
	ColorSpaceDisplayP3LinearEXT       ColorSpaceKHR = 1000104003
	ColorSpaceDciP3NonlinearEXT        ColorSpaceKHR = 1000104004
	ColorSpaceBt709LinearEXT           ColorSpaceKHR = 1000104005
	ColorSpaceBt709NonlinearEXT        ColorSpaceKHR = 1000104006
	ColorSpaceBt2020LinearEXT          ColorSpaceKHR = 1000104007
	ColorSpaceHdr10St2084EXT           ColorSpaceKHR = 1000104008
	ColorSpaceDolbyvisionEXT           ColorSpaceKHR = 1000104009
	ColorSpaceHdr10HlgEXT              ColorSpaceKHR = 1000104010
	ColorSpaceAdobergbLinearEXT        ColorSpaceKHR = 1000104011
	ColorSpaceAdobergbNonlinearEXT     ColorSpaceKHR = 1000104012
	ColorSpacePassThroughEXT           ColorSpaceKHR = 1000104013
	ColorSpaceExtendedSrgbNonlinearEXT ColorSpaceKHR = 1000104014
)

// The values of CommandBufferLevel.
const (
	CommandBufferLevelPrimary   CommandBufferLevel = 0
	CommandBufferLevelSecondary CommandBufferLevel = 1
)

// The values of CommandBufferUsageFlags.
const (
	CommandBufferUsageOneTimeSubmit      CommandBufferUsageFlags = 1 << 0
	CommandBufferUsageRenderPassContinue CommandBufferUsageFlags = 1 << 1
	CommandBufferUsageSimultaneousUse    CommandBufferUsageFlags = 1 << 2
)

// The values of CommandPoolCreateFlags.
const (
	CommandPoolCreateTransient          CommandPoolCreateFlags = 1 << 0
	CommandPoolCreateResetCommandBuffer CommandPoolCreateFlags = 1 << 1
	CommandPoolCreateProtected          CommandPoolCreateFlags = 1 << 2
)

// The values of CommandPoolResetFlags.
const (
	CommandPoolResetReleaseResources CommandPoolResetFlags = 1 << 0
)

// The values of CompareOp.
const (
	CompareOpNever          CompareOp = 0
	CompareOpLess           CompareOp = 1
	CompareOpEqual          CompareOp = 2
	CompareOpLessOrEqual    CompareOp = 3
	CompareOpGreater        CompareOp = 4
	CompareOpNotEqual       CompareOp = 5
	CompareOpGreaterOrEqual CompareOp = 6
	CompareOpAlways         CompareOp = 7
)

// The values of ComponentSwizzle.
const (
	ComponentSwizzleIdentity ComponentSwizzle = 0
	ComponentSwizzleZero     ComponentSwizzle = 1
	ComponentSwizzleOne      ComponentSwizzle = 2
	ComponentSwizzleR        ComponentSwizzle = 3
	ComponentSwizzleG        ComponentSwizzle = 4
	ComponentSwizzleB        ComponentSwizzle = 5
	ComponentSwizzleA        ComponentSwizzle = 6
)

// The values of CompositeAlphaFlagsKHR.
const (
	CompositeAlphaOpaqueKHR         CompositeAlphaFlagsKHR = 1 << 0
	CompositeAlphaPreMultipliedKHR  CompositeAlphaFlagsKHR = 1 << 1
	CompositeAlphaPostMultipliedKHR CompositeAlphaFlagsKHR = 1 << 2
	CompositeAlphaInheritKHR        CompositeAlphaFlagsKHR = 1 << 3
)

// The values of CullModeFlags.
const (
	CullModeNone         CullModeFlags = 0
	CullModeFront        CullModeFlags = 1 << 0
	CullModeBack         CullModeFlags = 1 << 1
	CullModeFrontAndBack CullModeFlags = 0x00000003
)

// The values of DebugUtilsMessageSeverityFlagsEXT.
const (
	DebugUtilsMessageSeverityVerboseEXT DebugUtilsMessageSeverityFlagsEXT = 1 << 0
	DebugUtilsMessageSeverityInfoEXT    DebugUtilsMessageSeverityFlagsEXT = 1 << 4
	DebugUtilsMessageSeverityWarningEXT DebugUtilsMessageSeverityFlagsEXT = 1 << 8
	DebugUtilsMessageSeverityErrorEXT   DebugUtilsMessageSeverityFlagsEXT = 1 << 12
)

// The values of DebugUtilsMessageTypeFlagsEXT.
const (
	DebugUtilsMessageTypeGeneralEXT     DebugUtilsMessageTypeFlagsEXT = 1 << 0
	DebugUtilsMessageTypeValidationEXT  DebugUtilsMessageTypeFlagsEXT = 1 << 1
	DebugUtilsMessageTypePerformanceEXT DebugUtilsMessageTypeFlagsEXT = 1 << 2
)

// The values of DependencyFlags.
const (
	DependencyByRegion    DependencyFlags = 1 << 0
	DependencyDeviceGroup DependencyFlags = 1 << 2
	DependencyViewLocal   DependencyFlags = 1 << 1
)

// The values of DescriptorPoolCreateFlags.
const (
	DescriptorPoolCreateFreeDescriptorSet DescriptorPoolCreateFlags = 1 << 0
	DescriptorPoolCreateUpdateAfterBind   DescriptorPoolCreateFlags = 1 << 1
)

// The values of DescriptorSetLayoutCreateFlags.
const (
	DescriptorSetLayoutCreateUpdateAfterBindPool DescriptorSetLayoutCreateFlags = 1 << 1
)

// The values of DescriptorType.
const (
	DescriptorTypeSampler              DescriptorType = 0
	DescriptorTypeCombinedImageSampler DescriptorType = 1
	DescriptorTypeSampledImage         DescriptorType = 2
	DescriptorTypeStorageImage         DescriptorType = 3
	DescriptorTypeUniformTexelBuffer   DescriptorType = 4
	DescriptorTypeStorageTexelBuffer   DescriptorType = 5
	DescriptorTypeUniformBuffer        DescriptorType = 6
	DescriptorTypeStorageBuffer        DescriptorType = 7
	DescriptorTypeUniformBufferDynamic DescriptorType = 8
	DescriptorTypeStorageBufferDynamic DescriptorType = 9
	DescriptorTypeInputAttachment      DescriptorType = 10
	DescriptorTypeInlineUniformBlock   DescriptorType = 1000138000
)

// The values of DeviceQueueCreateFlags.
const (
	DeviceQueueCreateProtected DeviceQueueCreateFlags = 1 << 0
)

// The values of DriverId.
const (
	DriverIdAmdProprietary            DriverId = 1
	DriverIdAmdOpenSource             DriverId = 2
	DriverIdMesaRadv                  DriverId = 3
	DriverIdNvidiaProprietary         DriverId = 4
	DriverIdIntelProprietaryWindows   DriverId = 5
	DriverIdIntelOpenSourceMESA       DriverId = 6
	DriverIdImaginationProprietary    DriverId = 7
	DriverIdQualcommProprietary       DriverId = 8
	DriverIdArmProprietary            DriverId = 9
	DriverIdGoogleSwiftshader         DriverId = 10
	DriverIdGgpProprietary            DriverId = 11
	DriverIdBroadcomProprietary       DriverId = 12
	DriverIdMesaLlvmpipe              DriverId = 13
	DriverIdMoltenvk                  DriverId = 14
	DriverIdCoreaviProprietary        DriverId = 15
	DriverIdJuiceProprietary          DriverId = 16
	DriverIdVerisiliconProprietary    DriverId = 17
	DriverIdMesaTurnip                DriverId = 18
	DriverIdMesaV3dv                  DriverId = 19
	DriverIdMesaPanvk                 DriverId = 20
	DriverIdSamsungProprietary        DriverId = 21
	DriverIdMesaVenus                 DriverId = 22
	DriverIdMesaDozen                 DriverId = 23
	DriverIdMesaNvk                   DriverId = 24
	DriverIdImaginationOpenSourceMESA DriverId = 25
)

// The values of DynamicState.
const (
	DynamicStateViewport                 DynamicState = 0
	DynamicStateScissor                  DynamicState = 1
	DynamicStateLineWidth                DynamicState = 2
	DynamicStateDepthBias                DynamicState = 3
	DynamicStateBlendConstants           DynamicState = 4
	DynamicStateDepthBounds              DynamicState = 5
	DynamicStateStencilCompareMask       DynamicState = 6
	DynamicStateStencilWriteMask         DynamicState = 7
	DynamicStateStencilReference         DynamicState = 8
	DynamicStateCullMode                 DynamicState = 1000267000
	DynamicStateFrontFace                DynamicState = 1000267001
	DynamicStatePrimitiveTopology        DynamicState = 1000267002
	DynamicStateViewportWithCount        DynamicState = 1000267003
	DynamicStateScissorWithCount         DynamicState = 1000267004
	DynamicStateVertexInputBindingStride DynamicState = 1000267005
	DynamicStateDepthTestEnable          DynamicState = 1000267006
	DynamicStateDepthWriteEnable         DynamicState = 1000267007
	DynamicStateDepthCompareOp           DynamicState = 1000267008
	DynamicStateDepthBoundsTestEnable    DynamicState = 1000267009
	DynamicStateStencilTestEnable        DynamicState = 1000267010
	DynamicStateStencilOp                DynamicState = 1000267011
	DynamicStateRasterizerDiscardEnable  DynamicState = 1000377001
	DynamicStateDepthBiasEnable          DynamicState = 1000377002
	DynamicStatePrimitiveRestartEnable   DynamicState = 1000377004
)

// The values of Filter.
const (
	FilterNearest Filter = 0
	FilterLinear  Filter = 1
)

// The values of Format.
const (
	FormatUndefined                            Format = 0
	FormatR4g4UnormPack8                       Format = 1
	FormatR4g4b4a4UnormPack16                  Format = 2
	FormatB4g4r4a4UnormPack16                  Format = 3
	FormatR5g6b5UnormPack16                    Format = 4
	FormatB5g6r5UnormPack16                    Format = 5
	FormatR5g5b5a1UnormPack16                  Format = 6
	FormatB5g5r5a1UnormPack16                  Format = 7
	FormatA1r5g5b5UnormPack16                  Format = 8
	FormatR8Unorm                              Format = 9
	FormatR8Snorm                              Format = 10
	FormatR8Uscaled                            Format = 11
	FormatR8Sscaled                            Format = 12
	FormatR8Uint                               Format = 13
	FormatR8Sint                               Format = 14
	FormatR8Srgb                               Format = 15
	FormatR8g8Unorm                            Format = 16
	FormatR8g8Snorm                            Format = 17
	FormatR8g8Uscaled                          Format = 18
	FormatR8g8Sscaled                          Format = 19
	FormatR8g8Uint                             Format = 20
	FormatR8g8Sint                             Format = 21
	FormatR8g8Srgb                             Format = 22
	FormatR8g8b8Unorm                          Format = 23
	FormatR8g8b8Snorm                          Format = 24
	FormatR8g8b8Uscaled                        Format = 25
	FormatR8g8b8Sscaled                        Format = 26
	FormatR8g8b8Uint                           Format = 27
	FormatR8g8b8Sint                           Format = 28
	FormatR8g8b8Srgb                           Format = 29
	FormatB8g8r8Unorm                          Format = 30
	FormatB8g8r8Snorm                          Format = 31
	FormatB8g8r8Uscaled                        Format = 32
	FormatB8g8r8Sscaled                        Format = 33
	FormatB8g8r8Uint                           Format = 34
	FormatB8g8r8Sint                           Format = 35
	FormatB8g8r8Srgb                           Format = 36
	FormatR8g8b8a8Unorm                        Format = 37
	FormatR8g8b8a8Snorm                        Format = 38
	FormatR8g8b8a8Uscaled                      Format = 39
	FormatR8g8b8a8Sscaled                      Format = 40
	FormatR8g8b8a8Uint                         Format = 41
	FormatR8g8b8a8Sint                         Format = 42
	FormatR8g8b8a8Srgb                         Format = 43
	FormatB8g8r8a8Unorm                        Format = 44
	FormatB8g8r8a8Snorm                        Format = 45
	FormatB8g8r8a8Uscaled                      Format = 46
	FormatB8g8r8a8Sscaled                      Format = 47
	FormatB8g8r8a8Uint                         Format = 48
	FormatB8g8r8a8Sint                         Format = 49
	FormatB8g8r8a8Srgb                         Format = 50
	FormatA8b8g8r8UnormPack32                  Format = 51
	FormatA8b8g8r8SnormPack32                  Format = 52
	FormatA8b8g8r8UscaledPack32                Format = 53
	FormatA8b8g8r8SscaledPack32                Format = 54
	FormatA8b8g8r8UintPack32                   Format = 55
	FormatA8b8g8r8SintPack32                   Format = 56
	FormatA8b8g8r8SrgbPack32                   Format = 57
	FormatA2r10g10b10UnormPack32               Format = 58
	FormatA2r10g10b10SnormPack32               Format = 59
	FormatA2r10g10b10UscaledPack32             Format = 60
	FormatA2r10g10b10SscaledPack32             Format = 61
	FormatA2r10g10b10UintPack32                Format = 62
	FormatA2r10g10b10SintPack32                Format = 63
	FormatA2b10g10r10UnormPack32               Format = 64
	FormatA2b10g10r10SnormPack32               Format = 65
	FormatA2b10g10r10UscaledPack32             Format = 66
	FormatA2b10g10r10SscaledPack32             Format = 67
	FormatA2b10g10r10UintPack32                Format = 68
	FormatA2b10g10r10SintPack32                Format = 69
	FormatR16Unorm                             Format = 70
	FormatR16Snorm                             Format = 71
	FormatR16Uscaled                           Format = 72
	FormatR16Sscaled                           Format = 73
	FormatR16Uint                              Format = 74
	FormatR16Sint                              Format = 75
	FormatR16Sfloat                            Format = 76
	FormatR16g16Unorm                          Format = 77
	FormatR16g16Snorm                          Format = 78
	FormatR16g16Uscaled                        Format = 79
	FormatR16g16Sscaled                        Format = 80
	FormatR16g16Uint                           Format = 81
	FormatR16g16Sint                           Format = 82
	FormatR16g16Sfloat                         Format = 83
	FormatR16g16b16Unorm                       Format = 84
	FormatR16g16b16Snorm                       Format = 85
	FormatR16g16b16Uscaled                     Format = 86
	FormatR16g16b16Sscaled                     Format = 87
	FormatR16g16b16Uint                        Format = 88
	FormatR16g16b16Sint                        Format = 89
	FormatR16g16b16Sfloat                      Format = 90
	FormatR16g16b16a16Unorm                    Format = 91
	FormatR16g16b16a16Snorm                    Format = 92
	FormatR16g16b16a16Uscaled                  Format = 93
	FormatR16g16b16a16Sscaled                  Format = 94
	FormatR16g16b16a16Uint                     Format = 95
	FormatR16g16b16a16Sint                     Format = 96
	FormatR16g16b16a16Sfloat                   Format = 97
	FormatR32Uint                              Format = 98
	FormatR32Sint                              Format = 99
	FormatR32Sfloat                            Format = 100
	FormatR32g32Uint                           Format = 101
	FormatR32g32Sint                           Format = 102
	FormatR32g32Sfloat                         Format = 103
	FormatR32g32b32Uint                        Format = 104
	FormatR32g32b32Sint                        Format = 105
	FormatR32g32b32Sfloat                      Format = 106
	FormatR32g32b32a32Uint                     Format = 107
	FormatR32g32b32a32Sint                     Format = 108
	FormatR32g32b32a32Sfloat                   Format = 109
	FormatR64Uint                              Format = 110
	FormatR64Sint                              Format = 111
	FormatR64Sfloat                            Format = 112
	FormatR64g64Uint                           Format = 113
	FormatR64g64Sint                           Format = 114
	FormatR64g64Sfloat                         Format = 115
	FormatR64g64b64Uint                        Format = 116
	FormatR64g64b64Sint                        Format = 117
	FormatR64g64b64Sfloat                      Format = 118
	FormatR64g64b64a64Uint                     Format = 119
	FormatR64g64b64a64Sint                     Format = 120
	FormatR64g64b64a64Sfloat                   Format = 121
	FormatB10g11r11UfloatPack32                Format = 122
	FormatE5b9g9r9UfloatPack32                 Format = 123
	FormatD16Unorm                             Format = 124
	FormatX8D24UnormPack32                     Format = 125
	FormatD32Sfloat                            Format = 126
	FormatS8Uint                               Format = 127
	FormatD16UnormS8Uint                       Format = 128
	FormatD24UnormS8Uint                       Format = 129
	FormatD32SfloatS8Uint                      Format = 130
	FormatBc1RgbUnormBlock                     Format = 131
	FormatBc1RgbSrgbBlock                      Format = 132
	FormatBc1RgbaUnormBlock                    Format = 133
	FormatBc1RgbaSrgbBlock                     Format = 134
	FormatBc2UnormBlock                        Format = 135
	FormatBc2SrgbBlock                         Format = 136
	FormatBc3UnormBlock                        Format = 137
	FormatBc3SrgbBlock                         Format = 138
	FormatBc4UnormBlock                        Format = 139
	FormatBc4SnormBlock                        Format = 140
	FormatBc5UnormBlock                        Format = 141
	FormatBc5SnormBlock                        Format = 142
	FormatBc6hUfloatBlock                      Format = 143
	FormatBc6hSfloatBlock                      Format = 144
	FormatBc7UnormBlock                        Format = 145
	FormatBc7SrgbBlock                         Format = 146
	FormatEtc2R8g8b8UnormBlock                 Format = 147
	FormatEtc2R8g8b8SrgbBlock                  Format = 148
	FormatEtc2R8g8b8a1UnormBlock               Format = 149
	FormatEtc2R8g8b8a1SrgbBlock                Format = 150
	FormatEtc2R8g8b8a8UnormBlock               Format = 151
	FormatEtc2R8g8b8a8SrgbBlock                Format = 152
	FormatEacR11UnormBlock                     Format = 153
	FormatEacR11SnormBlock                     Format = 154
	FormatEacR11g11UnormBlock                  Format = 155
	FormatEacR11g11SnormBlock                  Format = 156
	FormatAstc4x4UnormBlock                    Format = 157
	FormatAstc4x4SrgbBlock                     Format = 158
	FormatAstc5x4UnormBlock                    Format = 159
	FormatAstc5x4SrgbBlock                     Format = 160
	FormatAstc5x5UnormBlock                    Format = 161
	FormatAstc5x5SrgbBlock                     Format = 162
	FormatAstc6x5UnormBlock                    Format = 163
	FormatAstc6x5SrgbBlock                     Format = 164
	FormatAstc6x6UnormBlock                    Format = 165
	FormatAstc6x6SrgbBlock                     Format = 166
	FormatAstc8x5UnormBlock                    Format = 167
	FormatAstc8x5SrgbBlock                     Format = 168
	FormatAstc8x6UnormBlock                    Format = 169
	FormatAstc8x6SrgbBlock                     Format = 170
	FormatAstc8x8UnormBlock                    Format = 171
	FormatAstc8x8SrgbBlock                     Format = 172
	FormatAstc10x5UnormBlock                   Format = 173
	FormatAstc10x5SrgbBlock                    Format = 174
	FormatAstc10x6UnormBlock                   Format = 175
	FormatAstc10x6SrgbBlock                    Format = 176
	FormatAstc10x8UnormBlock                   Format = 177
	FormatAstc10x8SrgbBlock                    Format = 178
	FormatAstc10x10UnormBlock                  Format = 179
	FormatAstc10x10SrgbBlock                   Format = 180
	FormatAstc12x10UnormBlock                  Format = 181
	FormatAstc12x10SrgbBlock                   Format = 182
	FormatAstc12x12UnormBlock                  Format = 183
	FormatAstc12x12SrgbBlock                   Format = 184
	FormatG8b8g8r8422Unorm                     Format = 1000156000
	FormatB8g8r8g8422Unorm                     Format = 1000156001
	FormatG8B8R83plane420Unorm                 Format = 1000156002
	FormatG8B8r82plane420Unorm                 Format = 1000156003
	FormatG8B8R83plane422Unorm                 Format = 1000156004
	FormatG8B8r82plane422Unorm                 Format = 1000156005
	FormatG8B8R83plane444Unorm                 Format = 1000156006
	FormatR10x6UnormPack16                     Format = 1000156007
	FormatR10x6g10x6Unorm2pack16               Format = 1000156008
	FormatR10x6g10x6b10x6a10x6Unorm4pack16     Format = 1000156009
	FormatG10x6b10x6g10x6r10x6422Unorm4pack16  Format = 1000156010
	FormatB10x6g10x6r10x6g10x6422Unorm4pack16  Format = 1000156011
	FormatG10x6B10x6R10x63plane420Unorm3pack16 Format = 1000156012
	FormatG10x6B10x6r10x62plane420Unorm3pack16 Format = 1000156013
	FormatG10x6B10x6R10x63plane422Unorm3pack16 Format = 1000156014
	FormatG10x6B10x6r10x62plane422Unorm3pack16 Format = 1000156015
	FormatG10x6B10x6R10x63plane444Unorm3pack16 Format = 1000156016
	FormatR12x4UnormPack16                     Format = 1000156017
	FormatR12x4g12x4Unorm2pack16               Format = 1000156018
	FormatR12x4g12x4b12x4a12x4Unorm4pack16     Format = 1000156019
	FormatG12x4b12x4g12x4r12x4422Unorm4pack16  Format = 1000156020
	FormatB12x4g12x4r12x4g12x4422Unorm4pack16  Format = 1000156021
	FormatG12x4B12x4R12x43plane420Unorm3pack16 Format = 1000156022
	FormatG12x4B12x4r12x42plane420Unorm3pack16 Format = 1000156023
	FormatG12x4B12x4R12x43plane422Unorm3pack16 Format = 1000156024
	FormatG12x4B12x4r12x42plane422Unorm3pack16 Format = 1000156025
	FormatG12x4B12x4R12x43plane444Unorm3pack16 Format = 1000156026
	FormatG16b16g16r16422Unorm                 Format = 1000156027
	FormatB16g16r16g16422Unorm                 Format = 1000156028
	FormatG16B16R163plane420Unorm              Format = 1000156029
	FormatG16B16r162plane420Unorm              Format = 1000156030
	FormatG16B16R163plane422Unorm              Format = 1000156031
	FormatG16B16r162plane422Unorm              Format = 1000156032
	FormatG16B16R163plane444Unorm              Format = 1000156033
	FormatG8B8r82plane444Unorm                 Format = 1000330000
	FormatG10x6B10x6r10x62plane444Unorm3pack16 Format = 1000330001
	FormatG12x4B12x4r12x42plane444Unorm3pack16 Format = 1000330002
	FormatG16B16r162plane444Unorm              Format = 1000330003
	FormatA4r4g4b4UnormPack16                  Format = 1000340000
	FormatA4b4g4r4UnormPack16                  Format = 1000340001
	FormatAstc4x4SfloatBlock                   Format = 1000066000
	FormatAstc5x4SfloatBlock                   Format = 1000066001
	FormatAstc5x5SfloatBlock                   Format = 1000066002
	FormatAstc6x5SfloatBlock                   Format = 1000066003
	FormatAstc6x6SfloatBlock                   Format = 1000066004
	FormatAstc8x5SfloatBlock                   Format = 1000066005
	FormatAstc8x6SfloatBlock                   Format = 1000066006
	FormatAstc8x8SfloatBlock                   Format = 1000066007
	FormatAstc10x5SfloatBlock                  Format = 1000066008
	FormatAstc10x6SfloatBlock                  Format = 1000066009
	FormatAstc10x8SfloatBlock                  Format = 1000066010
	FormatAstc10x10SfloatBlock                 Format = 1000066011
	FormatAstc12x10SfloatBlock                 Format = 1000066012
	FormatAstc12x12SfloatBlock                 Format = 1000066013
)

// The values of FormatFeatureFlags.
const (
	FormatFeatureSampledImage                                                     FormatFeatureFlags = 1 << 0
	FormatFeatureStorageImage                                                     FormatFeatureFlags = 1 << 1
	FormatFeatureStorageImageAtomic                                               FormatFeatureFlags = 1 << 2
	FormatFeatureUniformTexelBuffer                                               FormatFeatureFlags = 1 << 3
	FormatFeatureStorageTexelBuffer                                               FormatFeatureFlags = 1 << 4
	FormatFeatureStorageTexelBufferAtomic                                         FormatFeatureFlags = 1 << 5
	FormatFeatureVertexBuffer                                                     FormatFeatureFlags = 1 << 6
	FormatFeatureColorAttachment                                                  FormatFeatureFlags = 1 << 7
	FormatFeatureColorAttachmentBlend                                             FormatFeatureFlags = 1 << 8
	FormatFeatureDepthStencilAttachment                                           FormatFeatureFlags = 1 << 9
	FormatFeatureBlitSrc                                                          FormatFeatureFlags = 1 << 10
	FormatFeatureBlitDst                                                          FormatFeatureFlags = 1 << 11
	FormatFeatureSampledImageFilterLinear                                         FormatFeatureFlags = 1 << 12
	FormatFeatureTransferSrc                                                      FormatFeatureFlags = 1 << 14
	FormatFeatureTransferDst                                                      FormatFeatureFlags = 1 << 15
	FormatFeatureMidpointChromaSamples                                            FormatFeatureFlags = 1 << 17
	FormatFeatureSampledImageYcbcrConversionLinearFilter                          FormatFeatureFlags = 1 << 18
	FormatFeatureSampledImageYcbcrConversionSeparateReconstructionFilter          FormatFeatureFlags = 1 << 19
	FormatFeatureSampledImageYcbcrConversionChromaReconstructionExplicit          FormatFeatureFlags = 1 << 20
	FormatFeatureSampledImageYcbcrConversionChromaReconstructionExplicitForceable FormatFeatureFlags = 1 << 21
	FormatFeatureDisjoint                                                         FormatFeatureFlags = 1 << 22
	FormatFeatureCositedChromaSamples                                             FormatFeatureFlags = 1 << 23
	FormatFeatureSampledImageFilterMinmax                                         FormatFeatureFlags = 1 << 16
)

// The values of FrontFace.
const (
	FrontFaceCounterClockwise FrontFace = 0
	FrontFaceClockwise        FrontFace = 1
)

// The values of ImageAspectFlags.
const (
	ImageAspectColor    ImageAspectFlags = 1 << 0
	ImageAspectDepth    ImageAspectFlags = 1 << 1
	ImageAspectStencil  ImageAspectFlags = 1 << 2
	ImageAspectMetadata ImageAspectFlags = 1 << 3
	ImageAspectPlane0   ImageAspectFlags = 1 << 4
	ImageAspectPlane1   ImageAspectFlags = 1 << 5
	ImageAspectPlane2   ImageAspectFlags = 1 << 6
	ImageAspectNone     ImageAspectFlags = 0
)

// The values of ImageCreateFlags.
const (
	ImageCreateSparseBinding            ImageCreateFlags = 1 << 0
	ImageCreateSparseResidency          ImageCreateFlags = 1 << 1
	ImageCreateSparseAliased            ImageCreateFlags = 1 << 2
	ImageCreateMutableFormat            ImageCreateFlags = 1 << 3
	ImageCreateCubeCompatible           ImageCreateFlags = 1 << 4
	ImageCreateAlias                    ImageCreateFlags = 1 << 10
	ImageCreateSplitInstanceBindRegions ImageCreateFlags = 1 << 6
	ImageCreate2dArrayCompatible        ImageCreateFlags = 1 << 5
	ImageCreateBlockTexelViewCompatible ImageCreateFlags = 1 << 7
	ImageCreateExtendedUsage            ImageCreateFlags = 1 << 8
	ImageCreateProtected                ImageCreateFlags = 1 << 11
	ImageCreateDisjoint                 ImageCreateFlags = 1 << 9
)

// The values of ImageLayout.
const (
	ImageLayoutUndefined                             ImageLayout = 0
	ImageLayoutGeneral                               ImageLayout = 1
	ImageLayoutColorAttachmentOptimal                ImageLayout = 2
	ImageLayoutDepthStencilAttachmentOptimal         ImageLayout = 3
	ImageLayoutDepthStencilReadOnlyOptimal           ImageLayout = 4
	ImageLayoutShaderReadOnlyOptimal                 ImageLayout = 5
	ImageLayoutTransferSrcOptimal                    ImageLayout = 6
	ImageLayoutTransferDstOptimal                    ImageLayout = 7
	ImageLayoutPreinitialized                        ImageLayout = 8
	ImageLayoutDepthReadOnlyStencilAttachmentOptimal ImageLayout = 1000117000
	ImageLayoutDepthAttachmentStencilReadOnlyOptimal ImageLayout = 1000117001
	ImageLayoutDepthAttachmentOptimal                ImageLayout = 1000241000
	ImageLayoutDepthReadOnlyOptimal                  ImageLayout = 1000241001
	ImageLayoutStencilAttachmentOptimal              ImageLayout = 1000241002
	ImageLayoutStencilReadOnlyOptimal                ImageLayout = 1000241003
	ImageLayoutReadOnlyOptimal                       ImageLayout = 1000314000
	ImageLayoutAttachmentOptimal                     ImageLayout = 1000314001
	ImageLayoutPresentSrcKHR                         ImageLayout = 1000001002
)

// The values of ImageTiling.
const (
	ImageTilingOptimal ImageTiling = 0
	ImageTilingLinear  ImageTiling = 1
)

// The values of ImageType.
const (
	ImageType1d ImageType = 0
	ImageType2d ImageType = 1
	ImageType3d ImageType = 2
)

// The values of ImageUsageFlags.
const (
	ImageUsageTransferSrc            ImageUsageFlags = 1 << 0
	ImageUsageTransferDst            ImageUsageFlags = 1 << 1
	ImageUsageSampled                ImageUsageFlags = 1 << 2
	ImageUsageStorage                ImageUsageFlags = 1 << 3
	ImageUsageColorAttachment        ImageUsageFlags = 1 << 4
	ImageUsageDepthStencilAttachment ImageUsageFlags = 1 << 5
	ImageUsageTransientAttachment    ImageUsageFlags = 1 << 6
	ImageUsageInputAttachment        ImageUsageFlags = 1 << 7
)

// The values of ImageViewType.
const (
	ImageViewType1d        ImageViewType = 0
	ImageViewType2d        ImageViewType = 1
	ImageViewType3d        ImageViewType = 2
	ImageViewTypeCube      ImageViewType = 3
	ImageViewType1dArray   ImageViewType = 4
	ImageViewType2dArray   ImageViewType = 5
	ImageViewTypeCubeArray ImageViewType = 6
)

// The values of IndexType.
const (
	IndexTypeUint16 IndexType = 0
	IndexTypeUint32 IndexType = 1
)

// The values of InstanceCreateFlags.
const (
	InstanceCreateEnumeratePortabilityKHR InstanceCreateFlags = 1 << 0
)

// The values of LogicOp.
const (
	LogicOpClear        LogicOp = 0
	LogicOpAnd          LogicOp = 1
	LogicOpAndReverse   LogicOp = 2
	LogicOpCopy         LogicOp = 3
	LogicOpAndInverted  LogicOp = 4
	LogicOpNoOp         LogicOp = 5
	LogicOpXor          LogicOp = 6
	LogicOpOr           LogicOp = 7
	LogicOpNor          LogicOp = 8
	LogicOpEquivalent   LogicOp = 9
	LogicOpInvert       LogicOp = 10
	LogicOpOrReverse    LogicOp = 11
	LogicOpCopyInverted LogicOp = 12
	LogicOpOrInverted   LogicOp = 13
	LogicOpNand         LogicOp = 14
	LogicOpSet          LogicOp = 15
)

// The values of MemoryHeapFlags.
const (
	MemoryHeapDeviceLocal   MemoryHeapFlags = 1 << 0
	MemoryHeapMultiInstance MemoryHeapFlags = 1 << 1
)

// The values of MemoryPropertyFlags.
const (
	MemoryPropertyDeviceLocal     MemoryPropertyFlags = 1 << 0
	MemoryPropertyHostVisible     MemoryPropertyFlags = 1 << 1
	MemoryPropertyHostCoherent    MemoryPropertyFlags = 1 << 2
	MemoryPropertyHostCached      MemoryPropertyFlags = 1 << 3
	MemoryPropertyLazilyAllocated MemoryPropertyFlags = 1 << 4
	MemoryPropertyProtected       MemoryPropertyFlags = 1 << 5
)

// The values of ObjectType.
const (
	ObjectTypeUnknown                  ObjectType = 0
	ObjectTypeInstance                 ObjectType = 1
	ObjectTypePhysicalDevice           ObjectType = 2
	ObjectTypeDevice                   ObjectType = 3
	ObjectTypeQueue                    ObjectType = 4
	ObjectTypeSemaphore                ObjectType = 5
	ObjectTypeCommandBuffer            ObjectType = 6
	ObjectTypeFence                    ObjectType = 7
	ObjectTypeDeviceMemory             ObjectType = 8
	ObjectTypeBuffer                   ObjectType = 9
	ObjectTypeImage                    ObjectType = 10
	ObjectTypeEvent                    ObjectType = 11
	ObjectTypeQueryPool                ObjectType = 12
	ObjectTypeBufferView               ObjectType = 13
	ObjectTypeImageView                ObjectType = 14
	ObjectTypeShaderModule             ObjectType = 15
	ObjectTypePipelineCache            ObjectType = 16
	ObjectTypePipelineLayout           ObjectType = 17
	ObjectTypeRenderPass               ObjectType = 18
	ObjectTypePipeline                 ObjectType = 19
	ObjectTypeDescriptorSetLayout      ObjectType = 20
	ObjectTypeSampler                  ObjectType = 21
	ObjectTypeDescriptorPool           ObjectType = 22
	ObjectTypeDescriptorSet            ObjectType = 23
	ObjectTypeFramebuffer              ObjectType = 24
	ObjectTypeCommandPool              ObjectType = 25
	ObjectTypeSamplerYcbcrConversion   ObjectType = 1000156000
	ObjectTypeDescriptorUpdateTemplate ObjectType = 1000085000
	ObjectTypePrivateDataSlot          ObjectType = 1000295000
	ObjectTypeSurfaceKHR               ObjectType = 1000000000
	ObjectTypeSwapchainKHR             ObjectType = 1000001000
	ObjectTypeDebugUtilsMessengerEXT   ObjectType = 1000128000
)

// The values of PhysicalDeviceType.
const (
	PhysicalDeviceTypeOther         PhysicalDeviceType = 0
	PhysicalDeviceTypeIntegratedGpu PhysicalDeviceType = 1
	PhysicalDeviceTypeDiscreteGpu   PhysicalDeviceType = 2
	PhysicalDeviceTypeVirtualGpu    PhysicalDeviceType = 3
	PhysicalDeviceTypeCpu           PhysicalDeviceType = 4
)

// The values of PipelineBindPoint.
const (
	PipelineBindPointGraphics PipelineBindPoint = 0
	PipelineBindPointCompute  PipelineBindPoint = 1
)

// The values of PipelineCacheCreateFlags.
const (
	PipelineCacheCreateExternallySynchronized PipelineCacheCreateFlags = 1 << 0
)

// The values of PipelineCreateFlags.
const (
	PipelineCreateDisableOptimization           PipelineCreateFlags = 1 << 0
	PipelineCreateAllowDerivatives              PipelineCreateFlags = 1 << 1
	PipelineCreateDerivative                    PipelineCreateFlags = 1 << 2
	PipelineCreateViewIndexFromDeviceIndex      PipelineCreateFlags = 1 << 3
	PipelineCreateDispatchBase                  PipelineCreateFlags = 1 << 4
	PipelineCreateFailOnPipelineCompileRequired PipelineCreateFlags = 1 << 8
	PipelineCreateEarlyReturnOnFailure          PipelineCreateFlags = 1 << 9
)

// The values of PipelineShaderStageCreateFlags.
const (
	PipelineShaderStageCreateAllowVaryingSubgroupSize PipelineShaderStageCreateFlags = 1 << 0
	PipelineShaderStageCreateRequireFullSubgroups     PipelineShaderStageCreateFlags = 1 << 1
)

// The values of PipelineStageFlags2.
const (
	PipelineStage2None                         PipelineStageFlags2 = 0
	PipelineStage2TopOfPipe                    PipelineStageFlags2 = 1 << 0
	PipelineStage2DrawIndirect                 PipelineStageFlags2 = 1 << 1
	PipelineStage2VertexInput                  PipelineStageFlags2 = 1 << 2
	PipelineStage2VertexShader                 PipelineStageFlags2 = 1 << 3
	PipelineStage2TessellationControlShader    PipelineStageFlags2 = 1 << 4
	PipelineStage2TessellationEvaluationShader PipelineStageFlags2 = 1 << 5
	PipelineStage2GeometryShader               PipelineStageFlags2 = 1 << 6
	PipelineStage2FragmentShader               PipelineStageFlags2 = 1 << 7
	PipelineStage2EarlyFragmentTests           PipelineStageFlags2 = 1 << 8
	PipelineStage2LateFragmentTests            PipelineStageFlags2 = 1 << 9
	PipelineStage2ColorAttachmentOutput        PipelineStageFlags2 = 1 << 10
	PipelineStage2ComputeShader                PipelineStageFlags2 = 1 << 11
	PipelineStage2AllTransfer                  PipelineStageFlags2 = 1 << 12
	PipelineStage2BottomOfPipe                 PipelineStageFlags2 = 1 << 13
	PipelineStage2Host                         PipelineStageFlags2 = 1 << 14
	PipelineStage2AllGraphics                  PipelineStageFlags2 = 1 << 15
	PipelineStage2AllCommands                  PipelineStageFlags2 = 1 << 16
	PipelineStage2Copy                         PipelineStageFlags2 = 1 << 32
	PipelineStage2Resolve                      PipelineStageFlags2 = 1 << 33
	PipelineStage2Blit                         PipelineStageFlags2 = 1 << 34
	PipelineStage2Clear                        PipelineStageFlags2 = 1 << 35
	PipelineStage2IndexInput                   PipelineStageFlags2 = 1 << 36
	PipelineStage2VertexAttributeInput         PipelineStageFlags2 = 1 << 37
	PipelineStage2PreRasterizationShaders      PipelineStageFlags2 = 1 << 38
)

// The values of PolygonMode.
const (
	PolygonModeFill  PolygonMode = 0
	PolygonModeLine  PolygonMode = 1
	PolygonModePoint PolygonMode = 2
)

// The values of PresentModeKHR.
const (
	PresentModeImmediateKHR   PresentModeKHR = 0
	PresentModeMailboxKHR     PresentModeKHR = 1
	PresentModeFifoKHR        PresentModeKHR = 2
	PresentModeFifoRelaxedKHR PresentModeKHR = 3
)

// The values of PrimitiveTopology.
const (
	PrimitiveTopologyPointList                  PrimitiveTopology = 0
	PrimitiveTopologyLineList                   PrimitiveTopology = 1
	PrimitiveTopologyLineStrip                  PrimitiveTopology = 2
	PrimitiveTopologyTriangleList               PrimitiveTopology = 3
	PrimitiveTopologyTriangleStrip              PrimitiveTopology = 4
	PrimitiveTopologyTriangleFan                PrimitiveTopology = 5
	PrimitiveTopologyLineListWithAdjacency      PrimitiveTopology = 6
	PrimitiveTopologyLineStripWithAdjacency     PrimitiveTopology = 7
	PrimitiveTopologyTriangleListWithAdjacency  PrimitiveTopology = 8
	PrimitiveTopologyTriangleStripWithAdjacency PrimitiveTopology = 9
	PrimitiveTopologyPatchList                  PrimitiveTopology = 10
)

// The values of QueryControlFlags.
const (
	QueryControlPrecise QueryControlFlags = 1 << 0
)

// The values of QueryPipelineStatisticFlags.
const (
	QueryPipelineStatisticInputAssemblyVertices                   QueryPipelineStatisticFlags = 1 << 0
	QueryPipelineStatisticInputAssemblyPrimitives                 QueryPipelineStatisticFlags = 1 << 1
	QueryPipelineStatisticVertexShaderInvocations                 QueryPipelineStatisticFlags = 1 << 2
	QueryPipelineStatisticGeometryShaderInvocations               QueryPipelineStatisticFlags = 1 << 3
	QueryPipelineStatisticGeometryShaderPrimitives                QueryPipelineStatisticFlags = 1 << 4
	QueryPipelineStatisticClippingInvocations                     QueryPipelineStatisticFlags = 1 << 5
	QueryPipelineStatisticClippingPrimitives                      QueryPipelineStatisticFlags = 1 << 6
	QueryPipelineStatisticFragmentShaderInvocations               QueryPipelineStatisticFlags = 1 << 7
	QueryPipelineStatisticTessellationControlShaderPatches        QueryPipelineStatisticFlags = 1 << 8
	QueryPipelineStatisticTessellationEvaluationShaderInvocations QueryPipelineStatisticFlags = 1 << 9
	QueryPipelineStatisticComputeShaderInvocations                QueryPipelineStatisticFlags = 1 << 10
)

// The values of QueryResultFlags.
const (
	QueryResult64               QueryResultFlags = 1 << 0
	QueryResultWait             QueryResultFlags = 1 << 1
	QueryResultWithAvailability QueryResultFlags = 1 << 2
	QueryResultPartial          QueryResultFlags = 1 << 3
)

// The values of QueryType.
const (
	QueryTypeOcclusion          QueryType = 0
	QueryTypePipelineStatistics QueryType = 1
	QueryTypeTimestamp          QueryType = 2
)

// The values of QueueFlags.
const (
	QueueGraphics      QueueFlags = 1 << 0
	QueueCompute       QueueFlags = 1 << 1
	QueueTransfer      QueueFlags = 1 << 2
	QueueSparseBinding QueueFlags = 1 << 3
	QueueProtected     QueueFlags = 1 << 4
)

// The values of RenderingFlags.
const (
	RenderingContentsSecondaryCommandBuffers RenderingFlags = 1 << 0
	RenderingSuspending                      RenderingFlags = 1 << 1
	RenderingResuming                        RenderingFlags = 1 << 2
)

// The values of ResolveModeFlags.
const (
	ResolveModeNone       ResolveModeFlags = 0
	ResolveModeSampleZero ResolveModeFlags = 1 << 0
	ResolveModeAverage    ResolveModeFlags = 1 << 1
	ResolveModeMin        ResolveModeFlags = 1 << 2
	ResolveModeMax        ResolveModeFlags = 1 << 3
)

// The values of Result.
const (
	Success                          Result = 0
	NotReady                         Result = 1
	Timeout                          Result = 2
	EventSet                         Result = 3
	EventReset                       Result = 4
	Incomplete                       Result = 5
	ErrorOutOfHostMemory             Result = -1
	ErrorOutOfDeviceMemory           Result = -2
	ErrorInitializationFailed        Result = -3
	ErrorDeviceLost                  Result = -4
	ErrorMemoryMapFailed             Result = -5
	ErrorLayerNotPresent             Result = -6
	ErrorExtensionNotPresent         Result = -7
	ErrorFeatureNotPresent           Result = -8
	ErrorIncompatibleDriver          Result = -9
	ErrorTooManyObjects              Result = -10
	ErrorFormatNotSupported          Result = -11
	ErrorFragmentedPool              Result = -12
	ErrorUnknown                     Result = -13
	ErrorOutOfPoolMemory             Result = -1000069000
	ErrorInvalidExternalHandle       Result = -1000072003
	ErrorFragmentation               Result = -1000161000
	ErrorInvalidOpaqueCaptureAddress Result = -1000257000
	PipelineCompileRequired          Result = 1000297000
	ErrorSurfaceLostKHR              Result = -1000000000
	ErrorNativeWindowInUseKHR        Result = -1000000001
	SuboptimalKHR                    Result = 1000001003
	ErrorOutOfDateKHR                Result = -1000001004
)

// The values of SampleCountFlags.
const (
	SampleCount1  SampleCountFlags = 1 << 0
	SampleCount2  SampleCountFlags = 1 << 1
	SampleCount4  SampleCountFlags = 1 << 2
	SampleCount8  SampleCountFlags = 1 << 3
	SampleCount16 SampleCountFlags = 1 << 4
	SampleCount32 SampleCountFlags = 1 << 5
	SampleCount64 SampleCountFlags = 1 << 6
)

// The values of SamplerAddressMode.
const (
	SamplerAddressModeRepeat            SamplerAddressMode = 0
	SamplerAddressModeMirroredRepeat    SamplerAddressMode = 1
	SamplerAddressModeClampToEdge       SamplerAddressMode = 2
	SamplerAddressModeClampToBorder     SamplerAddressMode = 3
	SamplerAddressModeMirrorClampToEdge SamplerAddressMode = 4
)

// The values of SamplerMipmapMode.
const (
	SamplerMipmapModeNearest SamplerMipmapMode = 0
	SamplerMipmapModeLinear  SamplerMipmapMode = 1
)

// The values of SemaphoreType.
const (
	SemaphoreTypeBinary   SemaphoreType = 0
	SemaphoreTypeTimeline SemaphoreType = 1
)

// The values of SemaphoreWaitFlags.
const (
	SemaphoreWaitAny SemaphoreWaitFlags = 1 << 0
)

// The values of ShaderStageFlags.
const (
	ShaderStageVertex                 ShaderStageFlags = 1 << 0
	ShaderStageTessellationControl    ShaderStageFlags = 1 << 1
	ShaderStageTessellationEvaluation ShaderStageFlags = 1 << 2
	ShaderStageGeometry               ShaderStageFlags = 1 << 3
	ShaderStageFragment               ShaderStageFlags = 1 << 4
	ShaderStageCompute                ShaderStageFlags = 1 << 5
	ShaderStageAllGraphics            ShaderStageFlags = 0x0000001F
	ShaderStageAll                    ShaderStageFlags = 0x7FFFFFFF
)

// The values of SharingMode.
const (
	SharingModeExclusive  SharingMode = 0
	SharingModeConcurrent SharingMode = 1
)

// The values of StencilOp.
const (
	StencilOpKeep              StencilOp = 0
	StencilOpZero              StencilOp = 1
	StencilOpReplace           StencilOp = 2
	StencilOpIncrementAndClamp StencilOp = 3
	StencilOpDecrementAndClamp StencilOp = 4
	StencilOpInvert            StencilOp = 5
	StencilOpIncrementAndWrap  StencilOp = 6
	StencilOpDecrementAndWrap  StencilOp = 7
)

// The values of StructureType.
const (
	StructureTypeApplicationInfo                                      StructureType = 0
	StructureTypeInstanceCreateInfo                                   StructureType = 1
	StructureTypeDeviceQueueCreateInfo                                StructureType = 2
	StructureTypeDeviceCreateInfo                                     StructureType = 3
	StructureTypeSubmitInfo                                           StructureType = 4
	StructureTypeMemoryAllocateInfo                                   StructureType = 5
	StructureTypeMappedMemoryRange                                    StructureType = 6
	StructureTypeBindSparseInfo                                       StructureType = 7
	StructureTypeFenceCreateInfo                                      StructureType = 8
	StructureTypeSemaphoreCreateInfo                                  StructureType = 9
	StructureTypeEventCreateInfo                                      StructureType = 10
	StructureTypeQueryPoolCreateInfo                                  StructureType = 11
	StructureTypeBufferCreateInfo                                     StructureType = 12
	StructureTypeBufferViewCreateInfo                                 StructureType = 13
	StructureTypeImageCreateInfo                                      StructureType = 14
	StructureTypeImageViewCreateInfo                                  StructureType = 15
	StructureTypeShaderModuleCreateInfo                               StructureType = 16
	StructureTypePipelineCacheCreateInfo                              StructureType = 17
	StructureTypePipelineShaderStageCreateInfo                        StructureType = 18
	StructureTypePipelineVertexInputStateCreateInfo                   StructureType = 19
	StructureTypePipelineInputAssemblyStateCreateInfo                 StructureType = 20
	StructureTypePipelineTessellationStateCreateInfo                  StructureType = 21
	StructureTypePipelineViewportStateCreateInfo                      StructureType = 22
	StructureTypePipelineRasterizationStateCreateInfo                 StructureType = 23
	StructureTypePipelineMultisampleStateCreateInfo                   StructureType = 24
	StructureTypePipelineDepthStencilStateCreateInfo                  StructureType = 25
	StructureTypePipelineColorBlendStateCreateInfo                    StructureType = 26
	StructureTypePipelineDynamicStateCreateInfo                       StructureType = 27
	StructureTypeGraphicsPipelineCreateInfo                           StructureType = 28
	StructureTypeComputePipelineCreateInfo                            StructureType = 29
	StructureTypePipelineLayoutCreateInfo                             StructureType = 30
	StructureTypeSamplerCreateInfo                                    StructureType = 31
	StructureTypeDescriptorSetLayoutCreateInfo                        StructureType = 32
	StructureTypeDescriptorPoolCreateInfo                             StructureType = 33
	StructureTypeDescriptorSetAllocateInfo                            StructureType = 34
	StructureTypeWriteDescriptorSet                                   StructureType = 35
	StructureTypeCopyDescriptorSet                                    StructureType = 36
	StructureTypeFramebufferCreateInfo                                StructureType = 37
	StructureTypeRenderPassCreateInfo                                 StructureType = 38
	StructureTypeCommandPoolCreateInfo                                StructureType = 39
	StructureTypeCommandBufferAllocateInfo                            StructureType = 40
	StructureTypeCommandBufferInheritanceInfo                         StructureType = 41
	StructureTypeCommandBufferBeginInfo                               StructureType = 42
	StructureTypeRenderPassBeginInfo                                  StructureType = 43
	StructureTypeBufferMemoryBarrier                                  StructureType = 44
	StructureTypeImageMemoryBarrier                                   StructureType = 45
	StructureTypeMemoryBarrier                                        StructureType = 46
	StructureTypeLoaderInstanceCreateInfo                             StructureType = 47
	StructureTypeLoaderDeviceCreateInfo                               StructureType = 48
	StructureTypePhysicalDeviceSubgroupProperties                     StructureType = 1000094000
	StructureTypeBindBufferMemoryInfo                                 StructureType = 1000157000
	StructureTypeBindImageMemoryInfo                                  StructureType = 1000157001
	StructureTypePhysicalDevice16bitStorageFeatures                   StructureType = 1000083000
	StructureTypeMemoryDedicatedRequirements                          StructureType = 1000127000
	StructureTypeMemoryDedicatedAllocateInfo                          StructureType = 1000127001
	StructureTypeMemoryAllocateFlagsInfo                              StructureType = 1000060000
	StructureTypeDeviceGroupRenderPassBeginInfo                       StructureType = 1000060003
	StructureTypeDeviceGroupCommandBufferBeginInfo                    StructureType = 1000060004
	StructureTypeDeviceGroupSubmitInfo                                StructureType = 1000060005
	StructureTypeDeviceGroupBindSparseInfo                            StructureType = 1000060006
	StructureTypeBindBufferMemoryDeviceGroupInfo                      StructureType = 1000060013
	StructureTypeBindImageMemoryDeviceGroupInfo                       StructureType = 1000060014
	StructureTypePhysicalDeviceGroupProperties                        StructureType = 1000070000
	StructureTypeDeviceGroupDeviceCreateInfo                          StructureType = 1000070001
	StructureTypeBufferMemoryRequirementsInfo2                        StructureType = 1000146000
	StructureTypeImageMemoryRequirementsInfo2                         StructureType = 1000146001
	StructureTypeImageSparseMemoryRequirementsInfo2                   StructureType = 1000146002
	StructureTypeMemoryRequirements2                                  StructureType = 1000146003
	StructureTypeSparseImageMemoryRequirements2                       StructureType = 1000146004
	StructureTypePhysicalDeviceFeatures2                              StructureType = 1000059000
	StructureTypePhysicalDeviceProperties2                            StructureType = 1000059001
	StructureTypeFormatProperties2                                    StructureType = 1000059002
	StructureTypeImageFormatProperties2                               StructureType = 1000059003
	StructureTypePhysicalDeviceImageFormatInfo2                       StructureType = 1000059004
	StructureTypeQueueFamilyProperties2                               StructureType = 1000059005
	StructureTypePhysicalDeviceMemoryProperties2                      StructureType = 1000059006
	StructureTypeSparseImageFormatProperties2                         StructureType = 1000059007
	StructureTypePhysicalDeviceSparseImageFormatInfo2                 StructureType = 1000059008
	StructureTypePhysicalDevicePointClippingProperties                StructureType = 1000117000
	StructureTypeRenderPassInputAttachmentAspectCreateInfo            StructureType = 1000117001
	StructureTypeImageViewUsageCreateInfo                             StructureType = 1000117002
	StructureTypePipelineTessellationDomainOriginStateCreateInfo      StructureType = 1000117003
	StructureTypeRenderPassMultiviewCreateInfo                        StructureType = 1000053000
	StructureTypePhysicalDeviceMultiviewFeatures                      StructureType = 1000053001
	StructureTypePhysicalDeviceMultiviewProperties                    StructureType = 1000053002
	StructureTypePhysicalDeviceVariablePointersFeatures               StructureType = 1000120000
	StructureTypeProtectedSubmitInfo                                  StructureType = 1000145000
	StructureTypePhysicalDeviceProtectedMemoryFeatures                StructureType = 1000145001
	StructureTypePhysicalDeviceProtectedMemoryProperties              StructureType = 1000145002
	StructureTypeDeviceQueueInfo2                                     StructureType = 1000145003
	StructureTypeSamplerYcbcrConversionCreateInfo                     StructureType = 1000156000
	StructureTypeSamplerYcbcrConversionInfo                           StructureType = 1000156001
	StructureTypeBindImagePlaneMemoryInfo                             StructureType = 1000156002
	StructureTypeImagePlaneMemoryRequirementsInfo                     StructureType = 1000156003
	StructureTypePhysicalDeviceSamplerYcbcrConversionFeatures         StructureType = 1000156004
	StructureTypeSamplerYcbcrConversionImageFormatProperties          StructureType = 1000156005
	StructureTypeDescriptorUpdateTemplateCreateInfo                   StructureType = 1000085000
	StructureTypePhysicalDeviceExternalImageFormatInfo                StructureType = 1000071000
	StructureTypeExternalImageFormatProperties                        StructureType = 1000071001
	StructureTypePhysicalDeviceExternalBufferInfo                     StructureType = 1000071002
	StructureTypeExternalBufferProperties                             StructureType = 1000071003
	StructureTypePhysicalDeviceIdProperties                           StructureType = 1000071004
	StructureTypeExternalMemoryBufferCreateInfo                       StructureType = 1000072000
	StructureTypeExternalMemoryImageCreateInfo                        StructureType = 1000072001
	StructureTypeExportMemoryAllocateInfo                             StructureType = 1000072002
	StructureTypePhysicalDeviceExternalFenceInfo                      StructureType = 1000112000
	StructureTypeExternalFenceProperties                              StructureType = 1000112001
	StructureTypeExportFenceCreateInfo                                StructureType = 1000113000
	StructureTypeExportSemaphoreCreateInfo                            StructureType = 1000077000
	StructureTypePhysicalDeviceExternalSemaphoreInfo                  StructureType = 1000076000
	StructureTypeExternalSemaphoreProperties                          StructureType = 1000076001
	StructureTypePhysicalDeviceMaintenance3Properties                 StructureType = 1000168000
	StructureTypeDescriptorSetLayoutSupport                           StructureType = 1000168001
	StructureTypePhysicalDeviceShaderDrawParametersFeatures           StructureType = 1000063000
	StructureTypePhysicalDeviceVulkan11Features                       StructureType = 49
	StructureTypePhysicalDeviceVulkan11Properties                     StructureType = 50
	StructureTypePhysicalDeviceVulkan12Features                       StructureType = 51
	StructureTypePhysicalDeviceVulkan12Properties                     StructureType = 52
	StructureTypeImageFormatListCreateInfo                            StructureType = 1000147000
	StructureTypeAttachmentDescription2                               StructureType = 1000109000
	StructureTypeAttachmentReference2                                 StructureType = 1000109001
	StructureTypeSubpassDescription2                                  StructureType = 1000109002
	StructureTypeSubpassDependency2                                   StructureType = 1000109003
	StructureTypeRenderPassCreateInfo2                                StructureType = 1000109004
	StructureTypeSubpassBeginInfo                                     StructureType = 1000109005
	StructureTypeSubpassEndInfo                                       StructureType = 1000109006
	StructureTypePhysicalDevice8bitStorageFeatures                    StructureType = 1000177000
	StructureTypePhysicalDeviceDriverProperties                       StructureType = 1000196000
	StructureTypePhysicalDeviceShaderAtomicInt64Features              StructureType = 1000180000
	StructureTypePhysicalDeviceShaderFloat16Int8Features              StructureType = 1000082000
	StructureTypePhysicalDeviceFloatControlsProperties                StructureType = 1000197000
	StructureTypeDescriptorSetLayoutBindingFlagsCreateInfo            StructureType = 1000161000
	StructureTypePhysicalDeviceDescriptorIndexingFeatures             StructureType = 1000161001
	StructureTypePhysicalDeviceDescriptorIndexingProperties           StructureType = 1000161002
	StructureTypeDescriptorSetVariableDescriptorCountAllocateInfo     StructureType = 1000161003
	StructureTypeDescriptorSetVariableDescriptorCountLayoutSupport    StructureType = 1000161004
	StructureTypePhysicalDeviceDepthStencilResolveProperties          StructureType = 1000199000
	StructureTypeSubpassDescriptionDepthStencilResolve                StructureType = 1000199001
	StructureTypePhysicalDeviceScalarBlockLayoutFeatures              StructureType = 1000221000
	StructureTypeImageStencilUsageCreateInfo                          StructureType = 1000246000
	StructureTypePhysicalDeviceSamplerFilterMinmaxProperties          StructureType = 1000130000
	StructureTypeSamplerReductionModeCreateInfo                       StructureType = 1000130001
	StructureTypePhysicalDeviceVulkanMemoryModelFeatures              StructureType = 1000211000
	StructureTypePhysicalDeviceImagelessFramebufferFeatures           StructureType = 1000108000
	StructureTypeFramebufferAttachmentsCreateInfo                     StructureType = 1000108001
	StructureTypeFramebufferAttachmentImageInfo                       StructureType = 1000108002
	StructureTypeRenderPassAttachmentBeginInfo                        StructureType = 1000108003
	StructureTypePhysicalDeviceUniformBufferStandardLayoutFeatures    StructureType = 1000253000
	StructureTypePhysicalDeviceShaderSubgroupExtendedTypesFeatures    StructureType = 1000175000
	StructureTypePhysicalDeviceSeparateDepthStencilLayoutsFeatures    StructureType = 1000241000
	StructureTypeAttachmentReferenceStencilLayout                     StructureType = 1000241001
	StructureTypeAttachmentDescriptionStencilLayout                   StructureType = 1000241002
	StructureTypePhysicalDeviceHostQueryResetFeatures                 StructureType = 1000261000
	StructureTypePhysicalDeviceTimelineSemaphoreFeatures              StructureType = 1000207000
	StructureTypePhysicalDeviceTimelineSemaphoreProperties            StructureType = 1000207001
	StructureTypeSemaphoreTypeCreateInfo                              StructureType = 1000207002
	StructureTypeTimelineSemaphoreSubmitInfo                          StructureType = 1000207003
	StructureTypeSemaphoreWaitInfo                                    StructureType = 1000207004
	StructureTypeSemaphoreSignalInfo                                  StructureType = 1000207005
	StructureTypePhysicalDeviceBufferDeviceAddressFeatures            StructureType = 1000257000
	StructureTypeBufferDeviceAddressInfo                              StructureType = 1000244001
	StructureTypeBufferOpaqueCaptureAddressCreateInfo                 StructureType = 1000257002
	StructureTypeMemoryOpaqueCaptureAddressAllocateInfo               StructureType = 1000257003
	StructureTypeDeviceMemoryOpaqueCaptureAddressInfo                 StructureType = 1000257004
	StructureTypePhysicalDeviceVulkan13Features                       StructureType = 53
	StructureTypePhysicalDeviceVulkan13Properties                     StructureType = 54
	StructureTypePipelineCreationFeedbackCreateInfo                   StructureType = 1000192000
	StructureTypePhysicalDeviceShaderTerminateInvocationFeatures      StructureType = 1000215000
	StructureTypePhysicalDeviceToolProperties                         StructureType = 1000245000
	StructureTypePhysicalDeviceShaderDemoteToHelperInvocationFeatures StructureType = 1000276000
	StructureTypePhysicalDevicePrivateDataFeatures                    StructureType = 1000295000
	StructureTypeDevicePrivateDataCreateInfo                          StructureType = 1000295001
	StructureTypePrivateDataSlotCreateInfo                            StructureType = 1000295002
	StructureTypePhysicalDevicePipelineCreationCacheControlFeatures   StructureType = 1000297000
	StructureTypeMemoryBarrier2                                       StructureType = 1000314000
	StructureTypeBufferMemoryBarrier2                                 StructureType = 1000314001
	StructureTypeImageMemoryBarrier2                                  StructureType = 1000314002
	StructureTypeDependencyInfo                                       StructureType = 1000314003
	StructureTypeSubmitInfo2                                          StructureType = 1000314004
	StructureTypeSemaphoreSubmitInfo                                  StructureType = 1000314005
	StructureTypeCommandBufferSubmitInfo                              StructureType = 1000314006
	StructureTypePhysicalDeviceSynchronization2Features               StructureType = 1000314007
	StructureTypePhysicalDeviceZeroInitializeWorkgroupMemoryFeatures  StructureType = 1000325000
	StructureTypePhysicalDeviceImageRobustnessFeatures                StructureType = 1000335000
	StructureTypeCopyBufferInfo2                                      StructureType = 1000337000
	StructureTypeCopyImageInfo2                                       StructureType = 1000337001
	StructureTypeCopyBufferToImageInfo2                               StructureType = 1000337002
	StructureTypeCopyImageToBufferInfo2                               StructureType = 1000337003
	StructureTypeBlitImageInfo2                                       StructureType = 1000337004
	StructureTypeResolveImageInfo2                                    StructureType = 1000337005
	StructureTypeBufferCopy2                                          StructureType = 1000337006
	StructureTypeImageCopy2                                           StructureType = 1000337007
	StructureTypeImageBlit2                                           StructureType = 1000337008
	StructureTypeBufferImageCopy2                                     StructureType = 1000337009
	StructureTypeImageResolve2                                        StructureType = 1000337010
	StructureTypePhysicalDeviceSubgroupSizeControlProperties          StructureType = 1000225000
	StructureTypePipelineShaderStageRequiredSubgroupSizeCreateInfo    StructureType = 1000225001
	StructureTypePhysicalDeviceSubgroupSizeControlFeatures            StructureType = 1000225002
	StructureTypePhysicalDeviceInlineUniformBlockFeatures             StructureType = 1000138000
	StructureTypePhysicalDeviceInlineUniformBlockProperties           StructureType = 1000138001
	StructureTypeWriteDescriptorSetInlineUniformBlock                 StructureType = 1000138002
	StructureTypeDescriptorPoolInlineUniformBlockCreateInfo           StructureType = 1000138003
	StructureTypePhysicalDeviceTextureCompressionAstcHdrFeatures      StructureType = 1000066000
	StructureTypeRenderingInfo                                        StructureType = 1000044000
	StructureTypeRenderingAttachmentInfo                              StructureType = 1000044001
	StructureTypePipelineRenderingCreateInfo                          StructureType = 1000044002
	StructureTypePhysicalDeviceDynamicRenderingFeatures               StructureType = 1000044003
	StructureTypeCommandBufferInheritanceRenderingInfo                StructureType = 1000044004
	StructureTypePhysicalDeviceShaderIntegerDotProductFeatures        StructureType = 1000280000
	StructureTypePhysicalDeviceShaderIntegerDotProductProperties      StructureType = 1000280001
	StructureTypePhysicalDeviceTexelBufferAlignmentProperties         StructureType = 1000281001
	StructureTypeFormatProperties3                                    StructureType = 1000360000
	StructureTypePhysicalDeviceMaintenance4Features                   StructureType = 1000413000
	StructureTypePhysicalDeviceMaintenance4Properties                 StructureType = 1000413001
	StructureTypeDeviceBufferMemoryRequirements                       StructureType = 1000413002
	StructureTypeDeviceImageMemoryRequirements                        StructureType = 1000413003
	StructureTypeSwapchainCreateInfoKHR                               StructureType = 1000001000
	StructureTypePresentInfoKHR                                       StructureType = 1000001001
	StructureTypeDeviceGroupPresentCapabilitiesKHR                    StructureType = 1000060007
	StructureTypeImageSwapchainCreateInfoKHR                          StructureType = 1000060008
	StructureTypeBindImageMemorySwapchainInfoKHR                      StructureType = 1000060009
	StructureTypeAcquireNextImageInfoKHR                              StructureType = 1000060010
	StructureTypeDeviceGroupPresentInfoKHR                            StructureType = 1000060011
	StructureTypeDeviceGroupSwapchainCreateInfoKHR                    StructureType = 1000060012
	StructureTypeDebugUtilsObjectNameInfoEXT                          StructureType = 1000128000
	StructureTypeDebugUtilsObjectTagInfoEXT                           StructureType = 1000128001
	StructureTypeDebugUtilsLabelEXT                                   StructureType = 1000128002
	StructureTypeDebugUtilsMessengerCallbackDataEXT                   StructureType = 1000128003
	StructureTypeDebugUtilsMessengerCreateInfoEXT                     StructureType = 1000128004
	StructureTypePhysicalDevicePortabilitySubsetFeaturesKHR           StructureType = 1000163000
	StructureTypePhysicalDevicePortabilitySubsetPropertiesKHR         StructureType = 1000163001
	StructureTypePhysicalDeviceMemoryBudgetPropertiesEXT              StructureType = 1000237000
	StructureTypeValidationFeaturesEXT                                StructureType = 1000247000
)

// The values of SubmitFlags.
const (
	SubmitProtected SubmitFlags = 1 << 0
)

// The values of SurfaceTransformFlagsKHR.
const (
	SurfaceTransformIdentityKHR                  SurfaceTransformFlagsKHR = 1 << 0
	SurfaceTransformRotate90KHR                  SurfaceTransformFlagsKHR = 1 << 1
	SurfaceTransformRotate180KHR                 SurfaceTransformFlagsKHR = 1 << 2
	SurfaceTransformRotate270KHR                 SurfaceTransformFlagsKHR = 1 << 3
	SurfaceTransformHorizontalMirrorKHR          SurfaceTransformFlagsKHR = 1 << 4
	SurfaceTransformHorizontalMirrorRotate90KHR  SurfaceTransformFlagsKHR = 1 << 5
	SurfaceTransformHorizontalMirrorRotate180KHR SurfaceTransformFlagsKHR = 1 << 6
	SurfaceTransformHorizontalMirrorRotate270KHR SurfaceTransformFlagsKHR = 1 << 7
	SurfaceTransformInheritKHR                   SurfaceTransformFlagsKHR = 1 << 8
)

// The values of SwapchainCreateFlagsKHR.
const (
	SwapchainCreateSplitInstanceBindRegionsKHR SwapchainCreateFlagsKHR = 1 << 0
	SwapchainCreateProtectedKHR                SwapchainCreateFlagsKHR = 1 << 1
)

// The values of ValidationFeatureDisableEXT.
const (
	ValidationFeatureDisableAllEXT                   ValidationFeatureDisableEXT = 0
	ValidationFeatureDisableShadersEXT               ValidationFeatureDisableEXT = 1
	ValidationFeatureDisableThreadSafetyEXT          ValidationFeatureDisableEXT = 2
	ValidationFeatureDisableApiParametersEXT         ValidationFeatureDisableEXT = 3
	ValidationFeatureDisableObjectLifetimesEXT       ValidationFeatureDisableEXT = 4
	ValidationFeatureDisableCoreChecksEXT            ValidationFeatureDisableEXT = 5
	ValidationFeatureDisableUniqueHandlesEXT         ValidationFeatureDisableEXT = 6
	ValidationFeatureDisableShaderValidationCacheEXT ValidationFeatureDisableEXT = 7
)

// The values of ValidationFeatureEnableEXT.
const (
	ValidationFeatureEnableGpuAssistedEXT                   ValidationFeatureEnableEXT = 0
	ValidationFeatureEnableGpuAssistedReserveBindingSlotEXT ValidationFeatureEnableEXT = 1
	ValidationFeatureEnableBestPracticesEXT                 ValidationFeatureEnableEXT = 2
	ValidationFeatureEnableDebugPrintfEXT                   ValidationFeatureEnableEXT = 3
	ValidationFeatureEnableSynchronizationValidationEXT     ValidationFeatureEnableEXT = 4
)

// The values of VertexInputRate.
const (
	VertexInputRateVertex   VertexInputRate = 0
	VertexInputRateInstance VertexInputRate = 1
)
