//go:build unix

package draco

import (
	"math/rand/v2"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func ownTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// peerTime is the processor time of a draco_decoder that decodes a file, and then refuses the output's name.
func peerTime(b *testing.B, name string) time.Duration {
	command := exec.Command("draco_decoder", "-i", name, "-o", name+".none")
	if out, err := command.CombinedOutput(); !strings.Contains(string(out), "extension") {
		b.Fatalf("draco_decoder: %v\n%s", err, out)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// BenchmarkDecode reports processor time on one core, garbage collection included, as a multiple of
// draco_decoder's for the same 200,000 triangles. The time that program takes to start is left out.
func BenchmarkDecode(b *testing.B) {
	obj := shape{400, 250, 0.001, 0, 0.01, true, true}.obj(rand.New(rand.NewPCG(1, 1)))
	for _, level := range []string{"0", "4", "7", "10"} {
		b.Run("level"+level, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			name := encode(b, obj, "-cl", level, "-qp", "14", "-qt", "12", "-qn", "10")
			data := readFile(b, name)
			var own, peer time.Duration
			for b.Loop() {
				start := ownTime(b)
				if _, err := Decode(b.Context(), data, plenty); err != nil {
					b.Fatal(err)
				}
				own += ownTime(b) - start
				b.StopTimer()
				peer += peerTime(b, name) - peerTime(b, "testdata/positions.drc")
				b.StartTimer()
			}
			b.ReportMetric(own.Seconds()*1000/float64(b.N), "cpu-ms/op")
			b.ReportMetric(float64(own)/float64(peer), "x-draco_decoder")
		})
	}
}
