package main

import "testing"

func TestTheGalleryStreamsUnderItsCapAndThenRests(t *testing.T) {
	got, line := runBench(t, "-scene", "gallery", "-actors", "64", "-frames", "20")
	if got.StreamedBytes < paintingBytes || *got.StillUploadBytes != 0 || got.PeakAllocatedBytes < got.DeviceBytes || got.PeakAllocatedBytes > galleryCapBytes {
		t.Errorf("got %s", line)
	}
}
