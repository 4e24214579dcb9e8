package main

import (
	"bytes"
	"encoding/json"
	"testing"
)

func TestTheGalleryStreamsUnderItsCapAndThenRests(t *testing.T) {
	var out bytes.Buffer
	if err := run([]string{"-scene", "gallery", "-actors", "64", "-frames", "20", "-json"}, &out); err != nil {
		t.Fatal(err)
	}
	var got result
	if err := json.Unmarshal(out.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	if got.StreamedBytes < paintingBytes || *got.StillUploadBytes != 0 || got.PeakAllocatedBytes < got.DeviceBytes || got.PeakAllocatedBytes > galleryCapBytes {
		t.Errorf("got %s", &out)
	}
}
