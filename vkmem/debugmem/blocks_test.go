package debugmem

import (
	"bytes"
	"encoding/xml"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/plateau/plateau/internal/ledger"
	"github.com/plateau/plateau/internal/ledger/ledgertest"
	"github.com/plateau/plateau/internal/meter"
	"github.com/plateau/plateau/vkmem"
)

const markup = "</title><script>&]]>\x01\xff"

type drawnRow struct {
	Texts []string `xml:"text"`
	Rects []struct {
		X     int    `xml:"x,attr"`
		Width int    `xml:"width,attr"`
		Fill  string `xml:"fill,attr"`
		Title string `xml:"title"`
	} `xml:"rect"`
}

// draw returns the row of one block, from a picture that must be well-formed XML.
func draw(t *testing.T, b vkmem.Block) drawnRow {
	t.Helper()
	var (
		text    bytes.Buffer
		picture struct {
			Rows []drawnRow `xml:"g"`
		}
	)
	if err := WriteBlockMap(&text, []vkmem.Block{b}); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(text.Bytes(), &picture); err != nil || strings.Contains(text.String(), "<script") {
		t.Fatalf("%v in %s", err, &text)
	}
	return picture.Rows[len(picture.Rows)-1]
}

func TestTheMapPlacesRangesAndKeepsNamesAsText(t *testing.T) {
	pin := vkmem.BlockRange{Offset: 2 << 20, Bytes: 1 << 20, Count: 1, Holder: "textures", Name: markup}
	last := vkmem.BlockRange{Offset: 4<<20 - 1, Bytes: 1, Count: 1, Holder: "<script>"}
	row := draw(t, vkmem.Block{Kind: "<script>", Bytes: 4 << 20, LargestFreeBytes: 2 << 20, PinnedBy: pin, Ranges: []vkmem.BlockRange{pin, last}})
	if len(row.Rects) != 3 || len(row.Texts) != 2 {
		t.Fatalf("it draws %+v", row)
	}
	if r := row.Rects[1]; r.X != barWidth/2 || r.Width != barWidth/4 || r.Fill != holderColors[0] || !strings.Contains(r.Title, strconv.Quote(markup)) {
		t.Errorf("the texture is %+v", r)
	}
	if r := row.Rects[2]; r.X != barWidth-1 || r.Width != 1 {
		t.Errorf("the last byte is %+v", r)
	}
	if !strings.Contains(row.Texts[0], "largest free range 2.0 MiB") || row.Texts[1] != "pinned by textures "+strconv.Quote(markup)+", 1.0 MiB" {
		t.Errorf("it says %q", row.Texts)
	}
}

func TestABarHasNoMoreRectanglesThanPixels(t *testing.T) {
	b := vkmem.Block{Bytes: 20_000 * 256}
	for offset := int64(0); offset < b.Bytes; offset += 256 {
		b.Ranges = append(b.Ranges, vkmem.BlockRange{Offset: offset, Bytes: 128, Count: 1, Holder: "meshes"})
	}
	if row := draw(t, b); len(row.Rects) != 1+barWidth || !strings.HasSuffix(row.Rects[1].Title, "and 20 more") {
		t.Errorf("%d rectangles, and the first is %+v", len(row.Rects), row.Rects[1])
	}
	if row := draw(t, vkmem.Block{Ranges: b.Ranges[:2]}); len(row.Texts) != 1 {
		t.Errorf("a block of no size is %+v", row)
	}
}

func TestABrowserGetsTheMapAndAProgramItsText(t *testing.T) {
	h := ledgertest.New(t, ledger.Options{})
	h.Make(ledger.Texture, h.Ledger.Root(), markup, 4096)
	h.Pin = meter.Range{Offset: 8192, Bytes: 4096, Name: markup}

	browser, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/", nil)
	request.Header.Set("Accept", "text/html,*/*;q=0.8")
	Handler().ServeHTTP(browser, request)
	for _, page := range []*httptest.ResponseRecorder{browser, get("?format=html")} {
		// The name is in the map twice, and in each table.
		if body := page.Body.String(); !strings.HasPrefix(page.Header().Get("Content-Type"), "text/html") ||
			!strings.Contains(body, "<svg") || strings.Contains(body, "<script") || strings.Count(body, "&lt;script&gt;") != 4 {
			t.Errorf("%v\n%s", page.Header(), body)
		}
	}
	if body := get("").Body.String(); !strings.Contains(body, "8192") || !strings.Contains(body, "textures "+strconv.Quote(markup)) {
		t.Errorf("the text is\n%s", body)
	}
}
