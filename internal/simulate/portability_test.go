package simulate_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/gpu"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func TestWhatMoltenVKCannotDoIsReported(t *testing.T) {
	b := open(t, simulate.MoltenVK)
	if b.Caps.Callbacks || !b.Caps.CommandPoolingOff || b.Caps.Supports(vk.FormatR8g8b8Unorm, vk.FormatFeatureSampledImage) {
		t.Errorf("the device is not like MoltenVK: %+v", b.Caps)
	}
	newImage := func(samples int) gpu.Image {
		return must(b.NewImage(gpu.ImageShape{
			Format: vk.FormatR8g8b8a8Unorm, Width: 4, Height: 4, Samples: samples, Usage: vk.ImageUsageSampled | vk.ImageUsageColorAttachment,
		}, meter.Targets, ""))
	}
	resolve := func(samples, resolved gpu.Image, area image.Rectangle) {
		check(t, b.Uploader.Begin())
		pass := gpu.RenderPass{Area: area}
		pass.Attach(gpu.Attachment{View: samples.View, Resolve: resolved.View}, false)
		b.Uploader.Encoder().BeginRenderPass(&pass)
		b.Uploader.Encoder().EndRenderPass()
		b.RetireImage(&samples)
		b.RetireImage(&resolved)
	}
	const triangles = vk.PrimitiveTopologyTriangleList
	b.catches(map[string]func(){
		"triangleFans":                         func() { b.pipeline(vk.PrimitiveTopologyTriangleFan, vk.FormatR32Sfloat, 0, 4) },
		"minVertexInputBindingStrideAlignment": func() { b.pipeline(triangles, vk.FormatR32Sfloat, 0, 6) },
		"the attribute's stride":               func() { b.pipeline(triangles, vk.FormatR32g32Sfloat, 4, 8) },
		"does not support the image usage":     func() { b.VK.DestroyImage(b.image(vk.FormatR8g8b8Unorm, 1, 1, vk.ImageUsageSampled)) },
		"still names it": func() {
			picture, layout := newImage(1), must(b.NewSetLayout(gpu.Binding{Type: vk.DescriptorTypeCombinedImageSampler}))
			set := must(layout.NewSet([]gpu.Descriptor{picture.Describe(must(b.Sampler(gpu.SamplerState{})))}))
			b.RetireImage(&picture)
			b.RetireSet(&set)
			check(t, b.Queue.Drain())
		},
		"images of one size": func() {
			samples, resolved := newImage(4), must(b.NewImage(gpu.ImageShape{
				Format: vk.FormatR8g8b8a8Unorm, Width: 8, Height: 4, Usage: vk.ImageUsageColorAttachment,
			}, meter.Targets, ""))
			resolve(samples, resolved, image.Rect(0, 0, 4, 4))
		},
		"a resolve away from the corner": func() { resolve(newImage(4), newImage(1), image.Rect(2, 0, 4, 4)) },
	})
}

func TestMoltenVKMustBeOpenedAsAPortabilityDriver(t *testing.T) {
	s := simulate.Start(simulate.MoltenVK)
	defer s.Stop()
	api := must(vk.Open())
	defer api.Close()
	info := &vk.InstanceCreateInfo{
		SType:            vk.StructureTypeInstanceCreateInfo,
		PApplicationInfo: &vk.ApplicationInfo{SType: vk.StructureTypeApplicationInfo, ApiVersion: vk.APIVersion13},
	}
	if err := api.CreateInstance(info); !errors.Is(err, vk.ErrNoDriver) {
		t.Fatalf("without portability: %v", err)
	}
	info.Flags, info.EnabledExtensionCount, info.PpEnabledExtensionNames = vk.InstanceCreateEnumeratePortabilityKHR, 1, new(vk.CString("VK_KHR_portability_enumeration"))
	check(t, api.CreateInstance(info))

	physical := must(api.EnumeratePhysicalDevices())[0]
	features := &vk.PhysicalDeviceVulkan12Features{SType: vk.StructureTypePhysicalDeviceVulkan12Features, DrawIndirectCount: vk.True}
	device := &vk.DeviceCreateInfo{
		SType: vk.StructureTypeDeviceCreateInfo, PNext: vk.Ptr(features), QueueCreateInfoCount: 1,
		PQueueCreateInfos: &vk.DeviceQueueCreateInfo{SType: vk.StructureTypeDeviceQueueCreateInfo, QueueCount: 1, PQueuePriorities: new(float32(1))},
	}
	if err := api.CreateDevice(physical, device); !errors.Is(err, vk.ErrorFeatureNotPresent) {
		t.Fatalf("with drawIndirectCount: %v", err)
	}
	features.DrawIndirectCount = vk.False
	check(t, api.CreateDevice(physical, device))
	api.DestroySampler(must(api.CreateSampler(&vk.SamplerCreateInfo{SType: vk.StructureTypeSamplerCreateInfo, CompareEnable: vk.True})))

	mistakes := s.Mistakes()
	for _, words := range []string{"pooling was left on", "a feature that the device lacks", "VK_KHR_portability_subset was not", "mutableComparisonSamplers"} {
		if mistakes == nil || !strings.Contains(mistakes.Error(), words) {
			t.Errorf("%q is not among: %v", words, mistakes)
		}
	}
}
