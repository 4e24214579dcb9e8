package vk

import (
	"runtime"
	"slices"
	"testing"
	"weak"
)

func TestEnumerationStartsAgainWhenTheListGrows(t *testing.T) {
	api := must(Open())(t)
	defer api.Close()
	images := []Image{10}
	fake(api, CommandGetSwapchainImagesKHR, func(args []uintptr) Result {
		count := Arg[uint32](args[2])
		switch {
		case args[3] == 0:
			*count = uint32(len(images))
			images = []Image{10, 20}
		case int(*count) < len(images):
			return Incomplete
		default:
			*Arg[[2]Image](args[3]) = [2]Image(images)
		}
		return Success
	})
	if got := must(api.GetSwapchainImagesKHR(1))(t); !slices.Equal(got, []Image{10, 20}) {
		t.Errorf("got %v", got)
	}
}

//go:noinline
func growStack(depth int) byte {
	var padding [1024]byte
	if depth > 0 {
		padding[depth] = growStack(depth - 1)
	}
	return padding[depth]
}

func TestAnOutputSurvivesAMoveOfTheStack(t *testing.T) {
	api := must(Open())(t)
	defer api.Close()
	fake(api, CommandGetPhysicalDeviceFormatProperties, func(args []uintptr) Result {
		growStack(500)
		Arg[FormatProperties](args[2]).BufferFeatures = 42
		return Success
	})
	var properties FormatProperties
	api.GetPhysicalDeviceFormatProperties(0, 0, &properties)
	if properties.BufferFeatures != 42 {
		t.Error("the write went to the old stack")
	}
}

func TestArgumentsLiveThroughTheCallAndNoLonger(t *testing.T) {
	api := must(Open())(t)
	defer api.Close()
	chained := new(SemaphoreTypeCreateInfo)
	watched := weak.Make(chained)
	fake(api, CommandCreateSemaphore, func([]uintptr) Result {
		runtime.GC()
		if watched.Value() == nil {
			t.Error("a chained struct was collected during the call")
		}
		return ErrorUnknown
	})
	_, _ = api.CreateSemaphore(&SemaphoreCreateInfo{PNext: Ptr(chained)})
	runtime.GC()
	if watched.Value() != nil {
		t.Error("a chained struct is kept after the call")
	}
}

func TestArraysThatShareACountMustAgree(t *testing.T) {
	api := must(Open())(t)
	defer api.Close()
	fake(api, CommandCmdBindVertexBuffers, func([]uintptr) Result { return Success })
	defer func() {
		if recover() == nil {
			t.Error("two buffers with one offset reached the driver")
		}
	}()
	api.CmdBindVertexBuffers(0, 0, make([]Buffer, 2), make([]DeviceSize, 1))
}

func BenchmarkCall(b *testing.B) {
	api, _ := openDevice(b)
	b.ReportAllocs()
	for b.Loop() {
		api.GetDeviceQueue(0, 0)
	}
}
