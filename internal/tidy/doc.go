// Package tidy holds the tests of the module's structure. It has no code of its own.
package tidy
