package vk

import (
	"errors"
	"reflect"
	"slices"
	"testing"
)

func fake(api *API, target Command, answer func(args []uintptr) Result) {
	api.Intercept(func(next Call) Call {
		return func(cmd Command, args []uintptr) uintptr {
			if cmd == target {
				return answer(args).Raw()
			}
			return next(cmd, args)
		}
	})
}

func TestAFailedCreateNamesItsCauseAndCountsNothing(t *testing.T) {
	api, _ := openDevice(t)
	fake(api, CommandCreateBuffer, func(args []uintptr) Result {
		*Arg[Buffer](args[3]) = 0xbad // Vulkan leaves the output of a failed command undefined.
		return ErrorDeviceLost
	})
	buffer, err := api.CreateBuffer(bufferInfo())
	if !errors.Is(err, ErrorDeviceLost) || err.Error() != "vkCreateBuffer: the device was lost (VK_ERROR_DEVICE_LOST)" {
		t.Errorf("got %v", err)
	}
	if got := objectsOf(api, KindBuffer); buffer != 0 || got != (ObjectCount{}) {
		t.Errorf("handle %#x, %+v", buffer, got)
	}
}

func TestAnInterceptorMayUseTheAPI(t *testing.T) {
	api, _ := openDevice(t)
	outer, inner := newTimeline(t, api, 1<<40), newTimeline(t, api, 2)
	defer api.DestroySemaphore(outer)
	defer api.DestroySemaphore(inner)
	var innerValue uint64
	api.Intercept(func(next Call) Call {
		return func(cmd Command, args []uintptr) uintptr {
			if cmd == CommandGetSemaphoreCounterValue && Semaphore(args[1]) == outer {
				innerValue = must(api.GetSemaphoreCounterValue(inner))(t)
			}
			return next(cmd, args)
		}
	})
	if got := must(api.GetSemaphoreCounterValue(outer))(t); got != 1<<40 || innerValue != 2 {
		t.Errorf("read %d and %d", got, innerValue)
	}
}

func TestInterceptAllReachesNewAPIsUntilUndone(t *testing.T) {
	var seen []*API
	undo := InterceptAll(func(api *API) { seen = append(seen, api) })
	first := must(Open())(t)
	first.Close()
	undo()
	must(Open())(t).Close()
	if !slices.Equal(seen, []*API{first}) {
		t.Errorf("the hook saw %d APIs, want the first alone", len(seen))
	}
}

func TestEveryCommandThatTakesAnAllocatorGetsTheCountingOne(t *testing.T) {
	api := must(Open())(t)
	defer api.Close()
	var given [CommandCount]uintptr
	api.Intercept(func(Call) Call {
		return func(cmd Command, args []uintptr) uintptr {
			if i := cmd.AllocatorArg(); i >= 0 {
				given[cmd] = args[i]
			}
			return ErrorUnknown.Raw()
		}
	})
	_ = api.CreateInstance(nil)
	_ = api.CreateDevice(0, nil)
	_, _ = api.CreateGraphicsPipeline(0, nil)
	_, _ = api.CreateComputePipeline(0, nil)
	api.instance, api.device = 1, 1
	for cmd := range Command(CommandCount) {
		if cmd.AllocatorArg() < 0 {
			continue
		}
		if given[cmd] == 0 {
			method := reflect.ValueOf(api).MethodByName(cmd.String()[len("vk"):])
			var args []reflect.Value
			for param := range method.Type().Ins() {
				arg := reflect.New(param).Elem()
				if arg.CanUint() {
					arg.SetUint(1)
				}
				args = append(args, arg)
			}
			method.Call(args)
		}
		if first, last := api.allocator(0), api.allocator(KindCount-1); given[cmd] < first || given[cmd] > last {
			t.Errorf("%s was given allocator %#x", cmd, given[cmd])
		}
	}
}
