package main

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// A limit bounds the growth of one meter.
type limit struct {
	Meter    string `json:"meter"`
	Amount   string `json:"amount"` // as it was given
	Exceeded bool   `json:"exceeded"`

	// The bound is exact, so that growth of just 0.7% is within a limit of 0.7%.
	bound   *big.Rat
	percent bool
}

var amountPattern = regexp.MustCompile(`^((?:\d+\.?\d*|\.\d+)(?:[eE]\+?\d\d?)?)(%?)$`)

func parseLimit(text string) (limit, error) {
	meter, amount, found := strings.Cut(text, "=")
	match := amountPattern.FindStringSubmatch(amount)
	switch {
	case !found:
		return limit{}, errors.New("want METER=AMOUNT, such as records=0 or device_bytes=5%")
	case !slices.Contains(meterNames(), meter):
		return limit{}, fmt.Errorf("there is no meter %q, only %s", meter, strings.Join(meterNames(), ", "))
	case match == nil:
		return limit{}, fmt.Errorf("the amount %q is not a plain number from 0 up, such as 4096, or a percentage, such as 5%%", amount)
	}
	bound, _ := new(big.Rat).SetString(match[1]) // the pattern allows only numbers
	return limit{Meter: meter, Amount: amount, bound: bound, percent: match[2] != ""}, nil
}

// exceededBy reports whether a change is more than the limit allows. Any percentage of 0 is 0, so all growth from 0 exceeds it.
func (l limit) exceededBy(c change) bool {
	allowed := new(big.Rat).Set(l.bound)
	if l.percent {
		allowed.Mul(allowed, big.NewRat(max(c.Before, 0), 100))
	}
	return big.NewRat(c.Growth, 1).Cmp(allowed) > 0
}
