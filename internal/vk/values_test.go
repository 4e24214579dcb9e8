package vk

import (
	"slices"
	"testing"
)

func TestViewsShareMemory(t *testing.T) {
	words := []uint32{1, 2, 3}
	halves := Slice[uint16](Bytes(words)[4:9])
	if !slices.Equal(halves, []uint16{2, 0}) {
		t.Fatalf("got %v", halves)
	}
	halves[1] = 1
	BytesOf(&words[2])[1] = 1
	if !slices.Equal(words, []uint32{1, 0x10002, 0x103}) {
		t.Errorf("got %#x", words)
	}
	if len(Bytes[uint32](nil)) != 0 || len(Slice[uint64](make([]byte, 7))) != 0 {
		t.Error("too little memory gave a value")
	}
}

func TestStringsEndAtTheirZeroByte(t *testing.T) {
	got := []string{stringAt(CString("fern")), stringAt(CString("")), stringAt(nil), GoString([]byte("fox\x00junk")), GoString([]byte("full"))}
	if want := []string{"fern", "", "", "fox", "full"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
