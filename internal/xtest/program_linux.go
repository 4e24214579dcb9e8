package xtest

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const asProgram = "PLATEAU_XTEST_RUN_MAIN"

// Main is the TestMain of a program that [Server.Run] is to start.
func Main(m *testing.M, main func()) {
	if os.Getenv(asProgram) == "" {
		os.Exit(m.Run())
	}
	main()
	os.Exit(0)
}

// A Program is the program under test, in a process of its own.
type Program struct {
	t        testing.TB
	server   *Server
	process  *exec.Cmd
	log      string
	lifetime context.Context
}

// Run starts the main function that was given to [Main], under the validation layer and its
// synchronization checks. It is killed if it outlasts the test.
func (s *Server) Run(t testing.TB, args ...string) *Program {
	t.Helper()
	executable, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	p := &Program{t: t, server: s, process: exec.Command(executable, args...), log: filepath.Join(t.TempDir(), "output")}
	log, err := os.Create(p.log)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	p.process.Stdout, p.process.Stderr = log, log
	p.process.Env = append(os.Environ(), asProgram+"=1", "DISPLAY="+s.Display,
		"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT")
	if err := p.process.Start(); err != nil {
		t.Fatal(err)
	}
	var end context.CancelFunc
	p.lifetime, end = context.WithCancel(context.Background())
	go func() {
		defer end()
		_ = p.process.Wait() // WantExit judges it
	}()
	t.Cleanup(func() {
		_ = p.process.Process.Kill() // it has usually ended
		<-p.lifetime.Done()
	})
	return p
}

// Window is [Server.Find] for the program's window.
func (p *Program) Window(title string) *Window {
	p.t.Helper()
	return (&Window{t: p.t, server: p.server, program: p}).find(title)
}

// Output is what the program has printed so far, on both streams.
func (p *Program) Output() string {
	p.t.Helper()
	output, err := os.ReadFile(p.log)
	if err != nil {
		p.t.Fatal(err)
	}
	return string(output)
}

func (p *Program) ended() bool { return p.lifetime.Err() != nil }

// WantExit waits for the program to end, and returns its output. The test fails on another exit
// code, a panic, or an error from the validation layer.
func (p *Program) WantExit(code int) string {
	p.t.Helper()
	Await(p.t, "the program to end", p.ended)
	output := p.Output()
	if p.process.ProcessState.ExitCode() != code || strings.Contains(output, "Validation Error") || strings.Contains(output, "\ngoroutine ") {
		p.t.Fatalf("the program ended with %v, want a clean exit status %d:\n%s", p.process.ProcessState, code, output)
	}
	return output
}
