package stage

import "github.com/plateau/plateau/internal/ledger"

// Of returns the stage of a live handle.
func Of(h ledger.Handle) (*Stage, error) {
	if err := h.Err(); err != nil {
		return nil, err
	}
	return h.Ledger().Host().(*Stage), nil
}

// Find is [Of] with the handle's slot, for a call that has no error to return. It counts a stale
// handle as misuse, and then returns nil.
func Find(h ledger.Handle) (*Stage, uint32) {
	slot, ok := h.Slot()
	if !ok {
		h.Misused()
		return nil, 0
	}
	return h.Ledger().Host().(*Stage), slot
}

// Enter starts a public call that touches the device.
func (s *Stage) Enter() {
	s.Device.VK.EnterPool()
	s.Ledger.BeginCall()
}

// Leave ends a call that Enter started. A budget's callback runs last, when the
// call's work is complete.
func (s *Stage) Leave() {
	s.Poll()
	s.Device.VK.LeavePool()
	s.Ledger.EndCall()
}

// Make runs a public call that creates something in a scope. Like [Stage.Try], it may run it again after a failure.
func Make(scope ledger.Handle, create func(*Stage) (ledger.Handle, error)) (ledger.Handle, error) {
	s, err := Of(scope)
	if err != nil {
		return ledger.Handle{}, err
	}
	s.Enter()
	defer s.Leave()
	var h ledger.Handle
	err = s.Try(func() (err error) {
		h, err = create(s)
		return err
	})
	return h, err
}

// Change runs a public call that changes the record of a handle. It too may run it again.
func Change(h ledger.Handle, change func(s *Stage, slot uint32) error) error {
	s, err := Of(h)
	if err != nil {
		return err
	}
	s.Enter()
	defer s.Leave()
	slot, _ := h.Slot()
	return s.Try(func() error { return change(s, slot) })
}
