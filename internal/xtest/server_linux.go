package xtest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The size of the server's one screen, in pixels.
const (
	ScreenWidth  = 1280
	ScreenHeight = 800
)

// patience bounds every wait. It is only ever reached by a test that fails.
const patience = 90 * time.Second

// A Server is an Xvfb with no window manager.
type Server struct {
	Display string // the value for DISPLAY

	process    *exec.Cmd
	connection uintptr
}

// Start starts a server that is stopped when the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := Launch()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Stop)
	return s
}

// Launch is Start for a TestMain. A process that opens GLFW windows itself stays connected to its
// first display, so all its tests share one server.
func Launch() (*Server, error) {
	if err := loadXlib(); err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	// It picks a free display, and ends with its last client, so even a test that crashes leaves none.
	process := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-terminate", "-screen", "0", fmt.Sprintf("%dx%dx24", ScreenWidth, ScreenHeight))
	process.Stderr = &stderr
	announced, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("tests of windows need Xvfb (on Debian: apt install xvfb xdotool imagemagick): %w", err)
	}
	s := &Server{process: process}
	if number, err := bufio.NewReader(announced).ReadString('\n'); err == nil {
		s.Display = ":" + strings.TrimSpace(number)
		s.connection = xlib.OpenDisplay(s.Display)
	}
	if s.connection == 0 {
		s.Stop()
		return nil, fmt.Errorf("starting Xvfb: it offers no display: %s", &stderr)
	}
	return s, nil
}

// Stop ends the server.
func (s *Server) Stop() {
	if s.connection != 0 {
		xlib.CloseDisplay(s.connection)
		s.connection = 0
	}
	_ = s.process.Process.Signal(syscall.SIGTERM) // it may have ended by itself
	_ = s.process.Wait()
}

// SetDPI sets the desktop's density for programs that start from now on. 96 is a content scale of 1.
func (s *Server) SetDPI(dpi int) {
	s.setText(xlib.DefaultRootWindow(s.connection), s.atom("RESOURCE_MANAGER"), s.atom("STRING"), fmt.Sprintf("Xft.dpi:\t%d\n", dpi))
	xlib.Sync(s.connection, false)
}

// tool runs one of the X utilities on this server, and returns what it printed.
func (s *Server) tool(ctx context.Context, name string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, name, args...)
	command.Env, command.Stderr = append(os.Environ(), "DISPLAY="+s.Display, "LC_ALL=C.UTF-8"), &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %q: %w: %s", name, args, err, &stderr)
	}
	return output, nil
}

// Await calls done until it is true, and fails the test if that never happens.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start, pause := time.Now(), time.Millisecond; !done(); pause = min(2*pause, 200*time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(pause)
	}
}
