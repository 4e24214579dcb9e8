// A Vulkan layer that keeps 64 bytes at every submit, for one instance and one device at a time.
// It takes them from malloc, or with -DCALLBACKS through the device's allocation callbacks.
// With -DONCE it keeps them only at a device's first submit. -DBYTES=N keeps N bytes instead.
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#ifndef BYTES
#define BYTES 64
#endif

static PFN_vkGetInstanceProcAddr nextInstanceProc;
static PFN_vkGetDeviceProcAddr nextDeviceProc;
static PFN_vkCreateDevice nextCreateDevice;
static PFN_vkQueueSubmit2 nextSubmit;
static VkAllocationCallbacks callbacks;
static void *volatile lastKept;

static VkResult keepAndSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo2 *submits, VkFence fence) {
#ifdef ONCE
    if (lastKept) return nextSubmit(queue, count, submits, fence);
#endif
#ifdef CALLBACKS
    lastKept = callbacks.pfnAllocation(callbacks.pUserData, BYTES, 8, VK_SYSTEM_ALLOCATION_SCOPE_DEVICE);
#else
    lastKept = malloc(BYTES);
#endif
    return nextSubmit(queue, count, submits, fence);
}

static VkResult createInstance(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *instance) {
    VkLayerInstanceCreateInfo *link = (VkLayerInstanceCreateInfo *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
        link = (VkLayerInstanceCreateInfo *)link->pNext;
    nextInstanceProc = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateInstance)nextInstanceProc(NULL, "vkCreateInstance"))(info, allocator, instance);
    if (result == VK_SUCCESS) nextCreateDevice = (PFN_vkCreateDevice)nextInstanceProc(*instance, "vkCreateDevice");
    return result;
}

static VkResult createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator, VkDevice *device) {
    VkLayerDeviceCreateInfo *link = (VkLayerDeviceCreateInfo *)info->pNext;
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO || link->function != VK_LAYER_LINK_INFO)
        link = (VkLayerDeviceCreateInfo *)link->pNext;
    nextDeviceProc = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    callbacks = *allocator;
    lastKept = NULL;
    VkResult result = nextCreateDevice(physical, info, allocator, device);
    if (result == VK_SUCCESS) nextSubmit = (PFN_vkQueueSubmit2)nextDeviceProc(*device, "vkQueueSubmit2");
    return result;
}

PFN_vkVoidFunction leakyDeviceProc(VkDevice device, const char *name) {
    if (!strcmp(name, "vkGetDeviceProcAddr")) return (PFN_vkVoidFunction)leakyDeviceProc;
    if (!strcmp(name, "vkQueueSubmit2")) return (PFN_vkVoidFunction)keepAndSubmit;
    return nextDeviceProc(device, name);
}

PFN_vkVoidFunction leakyInstanceProc(VkInstance instance, const char *name) {
    if (!strcmp(name, "vkGetInstanceProcAddr")) return (PFN_vkVoidFunction)leakyInstanceProc;
    if (!strcmp(name, "vkCreateInstance")) return (PFN_vkVoidFunction)createInstance;
    if (!strcmp(name, "vkCreateDevice")) return (PFN_vkVoidFunction)createDevice;
    return nextInstanceProc ? nextInstanceProc(instance, name) : NULL;
}
