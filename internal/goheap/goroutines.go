package goheap

import (
	"regexp"
	"runtime"
	"strconv"

	"github.com/plateau/plateau/internal/callsite"
)

// Only a traceback has the go statement: the goroutine profile starts at the function that it ran.
var createdBy = regexp.MustCompile(`(?m)^created by (\S+).*\n\t(.+):(\d+)`)

// Goroutines counts the live goroutines by the go statement that started them.
func Goroutines() map[callsite.Frame]int64 {
	var text []byte
	for size := 64 << 10; len(text) == cap(text); size *= 4 {
		text = make([]byte, size)
		text = text[:runtime.Stack(text, true)]
	}
	counts := map[callsite.Frame]int64{}
	for _, match := range createdBy.FindAllSubmatch(text, -1) {
		line, _ := strconv.Atoi(string(match[3])) // the pattern allows only digits
		counts[callsite.Frame{Function: string(match[1]), File: string(match[2]), Line: line}]++
	}
	return counts
}
