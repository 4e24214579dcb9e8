package gpu

import (
	"errors"
	"testing"

	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/internal/simulate"
	"github.com/plateau/plateau/internal/vk"
)

func TestAResourceOutlivesTheLastSubmissionThatCouldUseIt(t *testing.T) {
	d, _ := open(t, lagging())
	retiring := func() int64 { return meters(d).HolderBytes[meter.Retiring] }
	early, late := must(d.NewBuffer(Local, 256, meter.Meshes)), must(d.NewBuffer(Local, 1024, meter.Meshes))
	check(t, errors.Join(d.Uploader.Begin(), d.Queue.Submit()))
	d.Retire(&early)
	check(t, d.Uploader.Begin())
	d.Retire(&late)
	for submission, want := range []int64{256 + 1024, 1024, 0} {
		if check(t, d.Queue.Wait(uint64(submission))); retiring() != want {
			t.Errorf("after submission %d, %d bytes are retiring, want %d", submission, retiring(), want)
		}
	}
}

func TestReleasesDrainWithoutFrames(t *testing.T) {
	d, _ := open(t, lagging())
	for range 3000 {
		b := must(d.NewBuffer(Local, 256, meter.Meshes))
		check(t, d.Uploader.Write(&b, 0, []byte("data")))
		d.Retire(&b)
		d.Queue.Poll()
		if d.Queue.submitted-d.Queue.completed > maxSubmissions || d.Queue.retired.count > (maxSubmissions+1)*batchWithNoFrame {
			t.Fatalf("%d submissions are in flight, and %d resources wait", d.Queue.submitted-d.Queue.completed, d.Queue.retired.count)
		}
	}
}

func TestTrimEmptiesTheCommandPoolsAndTheRetirementQueue(t *testing.T) {
	d, s := open(t, simulate.Device{})
	for range 2 * initialRetirees {
		b := must(d.NewBuffer(Local, 256, meter.Meshes))
		check(t, d.Uploader.Write(&b, 0, []byte("data")))
		d.Retire(&b)
	}
	released := 0
	d.VK.Intercept(func(next vk.Call) vk.Call {
		return func(cmd vk.Command, args []uintptr) uintptr {
			if cmd == vk.CommandResetCommandPool && vk.CommandPoolResetFlags(args[2]) == vk.CommandPoolResetReleaseResources {
				released++
			}
			return next(cmd, args)
		}
	})
	if check(t, errors.Join(d.Trim(), s.Mistakes())); released != maxSubmissions || len(d.Queue.retired.items) > initialRetirees {
		t.Errorf("%d pools released their memory, and the queue has room for %d", released, len(d.Queue.retired.items))
	}
}

func TestABatchThatTheQueueRefusedIsOfferedAgain(t *testing.T) {
	d, s := open(t, lagging())
	back := must(d.NewBuffer(ToHost, 8, meter.Staging))
	defer d.Retire(&back)
	check(t, d.Uploader.Write(&back, 0, []byte("kept")))
	s.Inject(simulate.Fault{Call: 1, Result: vk.ErrorOutOfHostMemory, Lasting: true, Only: []vk.Command{vk.CommandQueueSubmit2}})
	d.Queue.Poll()
	if err := d.Uploader.Write(&back, 0, []byte("lost")); !errors.Is(err, meter.ErrOutOfMemory) {
		t.Errorf("a write behind the refused batch gave %v", err)
	}
	s.Inject(simulate.Fault{})
	check(t, errors.Join(d.Uploader.Write(&back, 4, []byte(" too")), d.Uploader.Download(&back), d.Err()))
	if got := string(back.Bytes()[:8]); got != "kept too" {
		t.Errorf("the buffer holds %q", got)
	}
}

func TestCloseWaitsEvenIfTheFirstWaitFails(t *testing.T) {
	d, s := open(t, lagging())
	b := must(d.NewBuffer(Local, 256, meter.Meshes))
	check(t, errors.Join(d.Uploader.Write(&b, 0, []byte("data")), d.Queue.Submit()))
	d.Retire(&b)
	s.Inject(simulate.Fault{Call: 1, Result: vk.ErrorOutOfHostMemory})
	if d.Queue.Quiesce(); s.Struck() == nil || s.Calls() < 2 {
		t.Errorf("%d calls were made, and the fault was %v", s.Calls(), s.Struck())
	}
}
