package mempanel

import (
	"strconv"
	"time"
)

// alphabet has every rune that the panel can show, except in a resource's name.
const alphabet = "0123456789.,-+ abcdefghijklmnopqrstuvwxyzABCDEFGHIKMOPRTVY"

// appendFigure writes three significant digits, or more before the point.
func appendFigure(text []byte, value float64) []byte {
	decimals := 0
	switch size := max(value, -value); {
	case size < 9.995:
		decimals = 2
	case size < 99.95:
		decimals = 1
	}
	return strconv.AppendFloat(text, value, 'f', decimals, 64)
}

func appendBytes(text []byte, bytes int64) []byte {
	if -1024 < bytes && bytes < 1024 {
		return append(strconv.AppendInt(text, bytes, 10), " B"...)
	}
	const prefixes = "KMGTPE"
	value, prefix := float64(bytes)/1024, 0
	for ; max(value, -value) >= 1023.5; prefix++ {
		value /= 1024
	}
	return append(appendFigure(text, value), ' ', prefixes[prefix], 'i', 'B')
}

func appendTime(text []byte, took time.Duration) []byte {
	return append(appendFigure(text, took.Seconds()*1000), " ms"...)
}
