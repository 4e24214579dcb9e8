package leaktest

import "github.com/plateau/plateau/internal/trend"

// An Option adjusts a check.
type Option func(*settings)

type settings struct {
	warmUpRounds int
	// A check ends after fewestWindows if nothing grew. Growth that goes on is a leak from
	// dueWindows on, and growth that is in doubt is followed up to mostWindows.
	fewestWindows, dueWindows, mostWindows int
	unjudged                               map[Meter]string // with the reason
	shared, parallel, strict               bool
}

const (
	fewestWarmUpRounds = 20
	// By default, growth is followed for long enough to see four steps of a leak that comes every hundredth round.
	rareLeakRounds                       = 100
	fewestExtraWindows, mostExtraWindows = 9, 45
	doubtWindows                         = 36
)

func newSettings(rounds int, options []Option) settings {
	due := trend.MinWindows + min(max(trend.StepsOfALeak*rareLeakRounds/rounds, fewestExtraWindows), mostExtraWindows)
	s := settings{
		warmUpRounds:  max(rounds, fewestWarmUpRounds),
		fewestWindows: trend.MinWindows, dueWindows: due, mostWindows: due + doubtWindows,
		unjudged: map[Meter]string{},
	}
	for _, option := range options {
		option(&s)
	}
	return s
}

// WarmUp sets the rounds played before measuring, which should fill every pool and cache.
// The default is one window, and at least 20.
func WarmUp(rounds int) Option { return func(s *settings) { s.warmUpRounds = max(rounds, 0) } }

// ExtraWindows has a check play exactly n windows after the first three, whether or not those were
// flat, and judge them together. Use it for a leak that may be rare, or hidden for a while in a
// slice's spare capacity, and to bound a check whose rounds are slow. With 0, only growth in all
// three windows is a leak.
func ExtraWindows(n int) Option {
	return func(s *settings) {
		windows := trend.MinWindows + max(n, 0)
		s.fewestWindows, s.dueWindows, s.mostWindows = windows, windows, windows
	}
}

// ReportOnly has a meter measured and reported, but never a cause of failure.
func ReportOnly(m Meter) Option { return func(s *settings) { s.unjudged[m] = "as asked" } }

// Strict makes an inconclusive result a failure: [Check] fails the test, and [Run] returns [ErrInconclusive].
func Strict() Option { return func(s *settings) { s.strict = true } }

// SharedProcess says that other work goes on in the process during the check, which then
// judges as it does in a parallel test. [Check] finds that out for itself.
func SharedProcess() Option {
	return func(s *settings) {
		s.shared = true
		for _, m := range nativeMeters {
			s.unjudged[m] = "as other work shares the process"
		}
	}
}
