package leaktest

// An Option adjusts a check.
type Option func(*settings)

type settings struct {
	warmUpRounds, extraWindows int
	unjudged                   map[Meter]string // with the reason
	shared                     bool
}

const (
	fewestWarmUpRounds = 20
	// By default, a doubt is pursued for long enough to see four steps of a leak that comes every hundredth round.
	rareLeakRounds                       = 100
	fewestExtraWindows, mostExtraWindows = 9, 45
)

func newSettings(rounds int, options []Option) settings {
	s := settings{
		warmUpRounds: max(rounds, fewestWarmUpRounds),
		extraWindows: min(max(4*rareLeakRounds/rounds, fewestExtraWindows), mostExtraWindows),
		unjudged:     map[Meter]string{},
	}
	for _, option := range options {
		option(&s)
	}
	return s
}

// WarmUp sets the rounds played before measuring, which should fill every pool and cache.
// The default is one window, and at least 20.
func WarmUp(rounds int) Option { return func(s *settings) { s.warmUpRounds = max(rounds, 0) } }

// ExtraWindows limits the windows played after the first three while growth is in doubt.
// The default is 9, or up to 45 if windows are short. With 0, only growth in all three is a leak.
func ExtraWindows(n int) Option { return func(s *settings) { s.extraWindows = max(n, 0) } }

// ReportOnly has a meter measured and reported, but never a cause of failure.
func ReportOnly(m Meter) Option { return func(s *settings) { s.unjudged[m] = "as asked" } }

// SharedProcess says that other work goes on in the process during the check, which then
// judges as it does in a parallel test. [Check] finds that out for itself.
func SharedProcess() Option {
	return func(s *settings) {
		const reason = "as other work shares the process"
		s.shared, s.unjudged[CHeap], s.unjudged[Goroutines] = true, reason, reason
	}
}
