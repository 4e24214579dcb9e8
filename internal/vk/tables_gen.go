// Code generated from vk.xml by internal/vk/gen. DO NOT EDIT.

package vk

// The commands of the binding.
const (
	CommandCreateInstance                          Command = 0
	CommandDestroyInstance                         Command = 1
	CommandEnumerateInstanceVersion                Command = 2
	CommandEnumerateInstanceLayerProperties        Command = 3
	CommandEnumerateInstanceExtensionProperties    Command = 4
	CommandEnumeratePhysicalDevices                Command = 5
	CommandEnumerateDeviceExtensionProperties      Command = 6
	CommandGetPhysicalDeviceProperties2            Command = 7
	CommandGetPhysicalDeviceFeatures2              Command = 8
	CommandGetPhysicalDeviceMemoryProperties2      Command = 9
	CommandGetPhysicalDeviceFormatProperties       Command = 10
	CommandGetPhysicalDeviceQueueFamilyProperties  Command = 11
	CommandCreateDevice                            Command = 12
	CommandDestroyDevice                           Command = 13
	CommandGetDeviceQueue                          Command = 14
	CommandAllocateMemory                          Command = 15
	CommandFreeMemory                              Command = 16
	CommandMapMemory                               Command = 17
	CommandFlushMappedMemoryRanges                 Command = 18
	CommandInvalidateMappedMemoryRanges            Command = 19
	CommandBindBufferMemory                        Command = 20
	CommandBindImageMemory                         Command = 21
	CommandGetBufferMemoryRequirements2            Command = 22
	CommandGetImageMemoryRequirements2             Command = 23
	CommandCreateBuffer                            Command = 24
	CommandDestroyBuffer                           Command = 25
	CommandCreateImage                             Command = 26
	CommandDestroyImage                            Command = 27
	CommandCreateImageView                         Command = 28
	CommandDestroyImageView                        Command = 29
	CommandCreateSampler                           Command = 30
	CommandDestroySampler                          Command = 31
	CommandCreateShaderModule                      Command = 32
	CommandDestroyShaderModule                     Command = 33
	CommandCreatePipelineCache                     Command = 34
	CommandDestroyPipelineCache                    Command = 35
	CommandCreatePipelineLayout                    Command = 36
	CommandDestroyPipelineLayout                   Command = 37
	CommandCreateDescriptorSetLayout               Command = 38
	CommandDestroyDescriptorSetLayout              Command = 39
	CommandCreateDescriptorPool                    Command = 40
	CommandDestroyDescriptorPool                   Command = 41
	CommandCreateCommandPool                       Command = 42
	CommandDestroyCommandPool                      Command = 43
	CommandCreateSemaphore                         Command = 44
	CommandDestroySemaphore                        Command = 45
	CommandCreateQueryPool                         Command = 46
	CommandDestroyQueryPool                        Command = 47
	CommandCreateGraphicsPipelines                 Command = 48
	CommandCreateComputePipelines                  Command = 49
	CommandDestroyPipeline                         Command = 50
	CommandGetPipelineCacheData                    Command = 51
	CommandAllocateDescriptorSets                  Command = 52
	CommandFreeDescriptorSets                      Command = 53
	CommandUpdateDescriptorSets                    Command = 54
	CommandAllocateCommandBuffers                  Command = 55
	CommandFreeCommandBuffers                      Command = 56
	CommandResetCommandPool                        Command = 57
	CommandBeginCommandBuffer                      Command = 58
	CommandEndCommandBuffer                        Command = 59
	CommandQueueSubmit2                            Command = 60
	CommandQueueWaitIdle                           Command = 61
	CommandDeviceWaitIdle                          Command = 62
	CommandWaitSemaphores                          Command = 63
	CommandSignalSemaphore                         Command = 64
	CommandGetSemaphoreCounterValue                Command = 65
	CommandGetQueryPoolResults                     Command = 66
	CommandCmdPipelineBarrier2                     Command = 67
	CommandCmdCopyBuffer                           Command = 68
	CommandCmdCopyImage                            Command = 69
	CommandCmdCopyBufferToImage                    Command = 70
	CommandCmdCopyImageToBuffer                    Command = 71
	CommandCmdBlitImage                            Command = 72
	CommandCmdClearColorImage                      Command = 73
	CommandCmdClearDepthStencilImage               Command = 74
	CommandCmdFillBuffer                           Command = 75
	CommandCmdBeginRendering                       Command = 76
	CommandCmdEndRendering                         Command = 77
	CommandCmdBindPipeline                         Command = 78
	CommandCmdBindDescriptorSets                   Command = 79
	CommandCmdBindVertexBuffers                    Command = 80
	CommandCmdBindIndexBuffer                      Command = 81
	CommandCmdPushConstants                        Command = 82
	CommandCmdSetViewport                          Command = 83
	CommandCmdSetScissor                           Command = 84
	CommandCmdSetCullMode                          Command = 85
	CommandCmdSetFrontFace                         Command = 86
	CommandCmdDraw                                 Command = 87
	CommandCmdDrawIndexed                          Command = 88
	CommandCmdDispatch                             Command = 89
	CommandCmdResetQueryPool                       Command = 90
	CommandCmdWriteTimestamp2                      Command = 91
	CommandDestroySurfaceKHR                       Command = 92
	CommandGetPhysicalDeviceSurfaceSupportKHR      Command = 93
	CommandGetPhysicalDeviceSurfaceCapabilitiesKHR Command = 94
	CommandGetPhysicalDeviceSurfaceFormatsKHR      Command = 95
	CommandGetPhysicalDeviceSurfacePresentModesKHR Command = 96
	CommandCreateSwapchainKHR                      Command = 97
	CommandDestroySwapchainKHR                     Command = 98
	CommandGetSwapchainImagesKHR                   Command = 99
	CommandAcquireNextImageKHR                     Command = 100
	CommandQueuePresentKHR                         Command = 101
	CommandCreateDebugUtilsMessengerEXT            Command = 102
	CommandDestroyDebugUtilsMessengerEXT           Command = 103
	CommandSetDebugUtilsObjectNameEXT              Command = 104
	CommandCmdBeginDebugUtilsLabelEXT              Command = 105
	CommandCmdEndDebugUtilsLabelEXT                Command = 106

	// CommandCount is the number of commands.
	CommandCount = 107
)

var commands = [CommandCount]commandInfo{
	CommandCreateInstance:                          {name: "vkCreateInstance", level: levelLoader, allocatorArg: 1, canFail: true, optional: false},
	CommandDestroyInstance:                         {name: "vkDestroyInstance", level: levelInstance, allocatorArg: 1, canFail: false, optional: false},
	CommandEnumerateInstanceVersion:                {name: "vkEnumerateInstanceVersion", level: levelLoader, allocatorArg: -1, canFail: true, optional: false},
	CommandEnumerateInstanceLayerProperties:        {name: "vkEnumerateInstanceLayerProperties", level: levelLoader, allocatorArg: -1, canFail: true, optional: false},
	CommandEnumerateInstanceExtensionProperties:    {name: "vkEnumerateInstanceExtensionProperties", level: levelLoader, allocatorArg: -1, canFail: true, optional: false},
	CommandEnumeratePhysicalDevices:                {name: "vkEnumeratePhysicalDevices", level: levelInstance, allocatorArg: -1, canFail: true, optional: false},
	CommandEnumerateDeviceExtensionProperties:      {name: "vkEnumerateDeviceExtensionProperties", level: levelInstance, allocatorArg: -1, canFail: true, optional: false},
	CommandGetPhysicalDeviceProperties2:            {name: "vkGetPhysicalDeviceProperties2", level: levelInstance, allocatorArg: -1, canFail: false, optional: false},
	CommandGetPhysicalDeviceFeatures2:              {name: "vkGetPhysicalDeviceFeatures2", level: levelInstance, allocatorArg: -1, canFail: false, optional: false},
	CommandGetPhysicalDeviceMemoryProperties2:      {name: "vkGetPhysicalDeviceMemoryProperties2", level: levelInstance, allocatorArg: -1, canFail: false, optional: false},
	CommandGetPhysicalDeviceFormatProperties:       {name: "vkGetPhysicalDeviceFormatProperties", level: levelInstance, allocatorArg: -1, canFail: false, optional: false},
	CommandGetPhysicalDeviceQueueFamilyProperties:  {name: "vkGetPhysicalDeviceQueueFamilyProperties", level: levelInstance, allocatorArg: -1, canFail: false, optional: false},
	CommandCreateDevice:                            {name: "vkCreateDevice", level: levelInstance, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyDevice:                           {name: "vkDestroyDevice", level: levelDevice, allocatorArg: 1, canFail: false, optional: false},
	CommandGetDeviceQueue:                          {name: "vkGetDeviceQueue", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandAllocateMemory:                          {name: "vkAllocateMemory", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandFreeMemory:                              {name: "vkFreeMemory", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandMapMemory:                               {name: "vkMapMemory", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandFlushMappedMemoryRanges:                 {name: "vkFlushMappedMemoryRanges", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandInvalidateMappedMemoryRanges:            {name: "vkInvalidateMappedMemoryRanges", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandBindBufferMemory:                        {name: "vkBindBufferMemory", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandBindImageMemory:                         {name: "vkBindImageMemory", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandGetBufferMemoryRequirements2:            {name: "vkGetBufferMemoryRequirements2", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandGetImageMemoryRequirements2:             {name: "vkGetImageMemoryRequirements2", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCreateBuffer:                            {name: "vkCreateBuffer", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyBuffer:                           {name: "vkDestroyBuffer", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateImage:                             {name: "vkCreateImage", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyImage:                            {name: "vkDestroyImage", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateImageView:                         {name: "vkCreateImageView", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyImageView:                        {name: "vkDestroyImageView", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateSampler:                           {name: "vkCreateSampler", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroySampler:                          {name: "vkDestroySampler", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateShaderModule:                      {name: "vkCreateShaderModule", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyShaderModule:                     {name: "vkDestroyShaderModule", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreatePipelineCache:                     {name: "vkCreatePipelineCache", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyPipelineCache:                    {name: "vkDestroyPipelineCache", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreatePipelineLayout:                    {name: "vkCreatePipelineLayout", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyPipelineLayout:                   {name: "vkDestroyPipelineLayout", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateDescriptorSetLayout:               {name: "vkCreateDescriptorSetLayout", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyDescriptorSetLayout:              {name: "vkDestroyDescriptorSetLayout", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateDescriptorPool:                    {name: "vkCreateDescriptorPool", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyDescriptorPool:                   {name: "vkDestroyDescriptorPool", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateCommandPool:                       {name: "vkCreateCommandPool", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyCommandPool:                      {name: "vkDestroyCommandPool", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateSemaphore:                         {name: "vkCreateSemaphore", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroySemaphore:                        {name: "vkDestroySemaphore", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateQueryPool:                         {name: "vkCreateQueryPool", level: levelDevice, allocatorArg: 2, canFail: true, optional: false},
	CommandDestroyQueryPool:                        {name: "vkDestroyQueryPool", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandCreateGraphicsPipelines:                 {name: "vkCreateGraphicsPipelines", level: levelDevice, allocatorArg: 4, canFail: true, optional: false},
	CommandCreateComputePipelines:                  {name: "vkCreateComputePipelines", level: levelDevice, allocatorArg: 4, canFail: true, optional: false},
	CommandDestroyPipeline:                         {name: "vkDestroyPipeline", level: levelDevice, allocatorArg: 2, canFail: false, optional: false},
	CommandGetPipelineCacheData:                    {name: "vkGetPipelineCacheData", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandAllocateDescriptorSets:                  {name: "vkAllocateDescriptorSets", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandFreeDescriptorSets:                      {name: "vkFreeDescriptorSets", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandUpdateDescriptorSets:                    {name: "vkUpdateDescriptorSets", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandAllocateCommandBuffers:                  {name: "vkAllocateCommandBuffers", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandFreeCommandBuffers:                      {name: "vkFreeCommandBuffers", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandResetCommandPool:                        {name: "vkResetCommandPool", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandBeginCommandBuffer:                      {name: "vkBeginCommandBuffer", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandEndCommandBuffer:                        {name: "vkEndCommandBuffer", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandQueueSubmit2:                            {name: "vkQueueSubmit2", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandQueueWaitIdle:                           {name: "vkQueueWaitIdle", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandDeviceWaitIdle:                          {name: "vkDeviceWaitIdle", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandWaitSemaphores:                          {name: "vkWaitSemaphores", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandSignalSemaphore:                         {name: "vkSignalSemaphore", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandGetSemaphoreCounterValue:                {name: "vkGetSemaphoreCounterValue", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandGetQueryPoolResults:                     {name: "vkGetQueryPoolResults", level: levelDevice, allocatorArg: -1, canFail: true, optional: false},
	CommandCmdPipelineBarrier2:                     {name: "vkCmdPipelineBarrier2", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdCopyBuffer:                           {name: "vkCmdCopyBuffer", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdCopyImage:                            {name: "vkCmdCopyImage", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdCopyBufferToImage:                    {name: "vkCmdCopyBufferToImage", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdCopyImageToBuffer:                    {name: "vkCmdCopyImageToBuffer", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdBlitImage:                            {name: "vkCmdBlitImage", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdClearColorImage:                      {name: "vkCmdClearColorImage", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdClearDepthStencilImage:               {name: "vkCmdClearDepthStencilImage", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdFillBuffer:                           {name: "vkCmdFillBuffer", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdBeginRendering:                       {name: "vkCmdBeginRendering", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdEndRendering:                         {name: "vkCmdEndRendering", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdBindPipeline:                         {name: "vkCmdBindPipeline", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdBindDescriptorSets:                   {name: "vkCmdBindDescriptorSets", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdBindVertexBuffers:                    {name: "vkCmdBindVertexBuffers", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdBindIndexBuffer:                      {name: "vkCmdBindIndexBuffer", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdPushConstants:                        {name: "vkCmdPushConstants", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdSetViewport:                          {name: "vkCmdSetViewport", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdSetScissor:                           {name: "vkCmdSetScissor", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdSetCullMode:                          {name: "vkCmdSetCullMode", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdSetFrontFace:                         {name: "vkCmdSetFrontFace", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdDraw:                                 {name: "vkCmdDraw", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdDrawIndexed:                          {name: "vkCmdDrawIndexed", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdDispatch:                             {name: "vkCmdDispatch", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdResetQueryPool:                       {name: "vkCmdResetQueryPool", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandCmdWriteTimestamp2:                      {name: "vkCmdWriteTimestamp2", level: levelDevice, allocatorArg: -1, canFail: false, optional: false},
	CommandDestroySurfaceKHR:                       {name: "vkDestroySurfaceKHR", level: levelInstance, allocatorArg: 2, canFail: false, optional: true},
	CommandGetPhysicalDeviceSurfaceSupportKHR:      {name: "vkGetPhysicalDeviceSurfaceSupportKHR", level: levelInstance, allocatorArg: -1, canFail: true, optional: true},
	CommandGetPhysicalDeviceSurfaceCapabilitiesKHR: {name: "vkGetPhysicalDeviceSurfaceCapabilitiesKHR", level: levelInstance, allocatorArg: -1, canFail: true, optional: true},
	CommandGetPhysicalDeviceSurfaceFormatsKHR:      {name: "vkGetPhysicalDeviceSurfaceFormatsKHR", level: levelInstance, allocatorArg: -1, canFail: true, optional: true},
	CommandGetPhysicalDeviceSurfacePresentModesKHR: {name: "vkGetPhysicalDeviceSurfacePresentModesKHR", level: levelInstance, allocatorArg: -1, canFail: true, optional: true},
	CommandCreateSwapchainKHR:                      {name: "vkCreateSwapchainKHR", level: levelDevice, allocatorArg: 2, canFail: true, optional: true},
	CommandDestroySwapchainKHR:                     {name: "vkDestroySwapchainKHR", level: levelDevice, allocatorArg: 2, canFail: false, optional: true},
	CommandGetSwapchainImagesKHR:                   {name: "vkGetSwapchainImagesKHR", level: levelDevice, allocatorArg: -1, canFail: true, optional: true},
	CommandAcquireNextImageKHR:                     {name: "vkAcquireNextImageKHR", level: levelDevice, allocatorArg: -1, canFail: true, optional: true},
	CommandQueuePresentKHR:                         {name: "vkQueuePresentKHR", level: levelDevice, allocatorArg: -1, canFail: true, optional: true},
	CommandCreateDebugUtilsMessengerEXT:            {name: "vkCreateDebugUtilsMessengerEXT", level: levelInstance, allocatorArg: 2, canFail: true, optional: true},
	CommandDestroyDebugUtilsMessengerEXT:           {name: "vkDestroyDebugUtilsMessengerEXT", level: levelInstance, allocatorArg: 2, canFail: false, optional: true},
	CommandSetDebugUtilsObjectNameEXT:              {name: "vkSetDebugUtilsObjectNameEXT", level: levelInstance, allocatorArg: -1, canFail: true, optional: true},
	CommandCmdBeginDebugUtilsLabelEXT:              {name: "vkCmdBeginDebugUtilsLabelEXT", level: levelInstance, allocatorArg: -1, canFail: false, optional: true},
	CommandCmdEndDebugUtilsLabelEXT:                {name: "vkCmdEndDebugUtilsLabelEXT", level: levelInstance, allocatorArg: -1, canFail: false, optional: true},
}

// The kinds of object that are counted.
const (
	KindInstance               Kind = 0
	KindDevice                 Kind = 1
	KindDeviceMemory           Kind = 2
	KindBuffer                 Kind = 3
	KindImage                  Kind = 4
	KindImageView              Kind = 5
	KindSampler                Kind = 6
	KindShaderModule           Kind = 7
	KindPipelineCache          Kind = 8
	KindPipelineLayout         Kind = 9
	KindDescriptorSetLayout    Kind = 10
	KindDescriptorPool         Kind = 11
	KindCommandPool            Kind = 12
	KindSemaphore              Kind = 13
	KindQueryPool              Kind = 14
	KindPipeline               Kind = 15
	KindDescriptorSet          Kind = 16
	KindCommandBuffer          Kind = 17
	KindSurfaceKHR             Kind = 18
	KindSwapchainKHR           Kind = 19
	KindDebugUtilsMessengerEXT Kind = 20

	// KindCount is the number of kinds.
	KindCount = 21
)

var kindNames = [KindCount]string{
	KindInstance:               "VkInstance",
	KindDevice:                 "VkDevice",
	KindDeviceMemory:           "VkDeviceMemory",
	KindBuffer:                 "VkBuffer",
	KindImage:                  "VkImage",
	KindImageView:              "VkImageView",
	KindSampler:                "VkSampler",
	KindShaderModule:           "VkShaderModule",
	KindPipelineCache:          "VkPipelineCache",
	KindPipelineLayout:         "VkPipelineLayout",
	KindDescriptorSetLayout:    "VkDescriptorSetLayout",
	KindDescriptorPool:         "VkDescriptorPool",
	KindCommandPool:            "VkCommandPool",
	KindSemaphore:              "VkSemaphore",
	KindQueryPool:              "VkQueryPool",
	KindPipeline:               "VkPipeline",
	KindDescriptorSet:          "VkDescriptorSet",
	KindCommandBuffer:          "VkCommandBuffer",
	KindSurfaceKHR:             "VkSurfaceKHR",
	KindSwapchainKHR:           "VkSwapchainKHR",
	KindDebugUtilsMessengerEXT: "VkDebugUtilsMessengerEXT",
}

var resultNames = map[Result]string{
	Success:                          "VK_SUCCESS",
	NotReady:                         "VK_NOT_READY",
	Timeout:                          "VK_TIMEOUT",
	EventSet:                         "VK_EVENT_SET",
	EventReset:                       "VK_EVENT_RESET",
	Incomplete:                       "VK_INCOMPLETE",
	ErrorOutOfHostMemory:             "VK_ERROR_OUT_OF_HOST_MEMORY",
	ErrorOutOfDeviceMemory:           "VK_ERROR_OUT_OF_DEVICE_MEMORY",
	ErrorInitializationFailed:        "VK_ERROR_INITIALIZATION_FAILED",
	ErrorDeviceLost:                  "VK_ERROR_DEVICE_LOST",
	ErrorMemoryMapFailed:             "VK_ERROR_MEMORY_MAP_FAILED",
	ErrorLayerNotPresent:             "VK_ERROR_LAYER_NOT_PRESENT",
	ErrorExtensionNotPresent:         "VK_ERROR_EXTENSION_NOT_PRESENT",
	ErrorFeatureNotPresent:           "VK_ERROR_FEATURE_NOT_PRESENT",
	ErrorIncompatibleDriver:          "VK_ERROR_INCOMPATIBLE_DRIVER",
	ErrorTooManyObjects:              "VK_ERROR_TOO_MANY_OBJECTS",
	ErrorFormatNotSupported:          "VK_ERROR_FORMAT_NOT_SUPPORTED",
	ErrorFragmentedPool:              "VK_ERROR_FRAGMENTED_POOL",
	ErrorUnknown:                     "VK_ERROR_UNKNOWN",
	ErrorOutOfPoolMemory:             "VK_ERROR_OUT_OF_POOL_MEMORY",
	ErrorInvalidExternalHandle:       "VK_ERROR_INVALID_EXTERNAL_HANDLE",
	ErrorFragmentation:               "VK_ERROR_FRAGMENTATION",
	ErrorInvalidOpaqueCaptureAddress: "VK_ERROR_INVALID_OPAQUE_CAPTURE_ADDRESS",
	PipelineCompileRequired:          "VK_PIPELINE_COMPILE_REQUIRED",
	ErrorSurfaceLostKHR:              "VK_ERROR_SURFACE_LOST_KHR",
	ErrorNativeWindowInUseKHR:        "VK_ERROR_NATIVE_WINDOW_IN_USE_KHR",
	SuboptimalKHR:                    "VK_SUBOPTIMAL_KHR",
	ErrorOutOfDateKHR:                "VK_ERROR_OUT_OF_DATE_KHR",
}
