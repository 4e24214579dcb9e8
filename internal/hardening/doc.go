// Package hardening has only tests. They drive the whole renderer through its public API on
// simulated devices, under faults, with misuse, and at random.
//
// PLATEAU_PLAY, a Go duration, says how long TestRandomPlayIsFlat plays.
package hardening
