//go:build !cgo

package window

// native never opens without cgo, so nothing but open and createSurface is ever called.
type native struct{}

func (native) open(*Window, *Config) error                { return ErrNoCgo }
func (native) createSurface(_, _ uintptr) (uint64, error) { return 0, errClosed }
func (native) close()                                     {}
func (native) poll(bool)                                  {}
func (native) setTitle(string)                            {}
func (native) setFullscreen(bool) bool                    { return false }
func (native) setSize(_, _ int)                           {}
func (native) setFullscreenOn(*Monitor, VideoMode) error  { return errClosed }
func (native) captureCursor(bool)                         {}

func listMonitors() ([]Monitor, error)    { return nil, ErrNoCgo }
func readGamepad(int, *gamepadState) bool { return false }
