// Package filekind guesses what a file is from its bytes, so that a reader that refuses it can say why.
package filekind

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Class is what a kind of file holds.
type Class uint8

// The classes.
const (
	Unknown Class = iota
	Model
	Image
	Other
)

// A signature is bytes at an offset, which is from the end if it is negative.
type signature struct {
	offset int
	bytes  string
	class  Class
	name   string
}

var signatures = []signature{
	{0, "glTF", Model, "a binary glTF model"},
	{0, "Kaydara FBX Binary", Model, "an FBX model"},
	{0, "BLENDER", Model, "a Blender file"},
	{0, "PXR-USDC", Model, "a USD scene"},
	{0, "DRACO", Model, "a bare Draco mesh (.drc)"},
	{0, "VOX ", Model, "a MagicaVoxel model"},
	{0, "IDP2", Model, "an MD2 model"},
	{0, "IDP3", Model, "an MD3 model"},
	{0, "INTERQUAKEMODEL", Model, "an IQM model"},
	{0, "xof 0", Model, "a DirectX model"},
	{0, "b3dm", Model, "a tile of 3D Tiles"},
	{6, "\x02\x00\x0a\x00\x00\x00\x03\x00\x00\x00", Model, "a 3DS model"},

	{0, "\x89PNG", Image, "a PNG image"},
	{0, "\xff\xd8\xff", Image, "a JPEG image"},
	{8, "WEBP", Image, "a WebP image"},
	{0, "DDS ", Image, "a DDS texture"},
	{0, "\xabKTX 20", Image, "a KTX2 texture"},
	{0, "#?R", Image, "a Radiance image"},
	{0, "\xabKTX 11\xbb", Image, "a KTX 1 texture"},
	{0, "sB\x13\x00", Image, "a Basis Universal texture outside KTX2 (.basis)"},
	{0, "\x13\xab\xa1\x5c", Image, "an ASTC texture"},
	{0, "PVR\x03", Image, "a PVR texture"},
	{0, "PKM ", Image, "an ETC texture (.pkm)"},
	{0, "\x76\x2f\x31\x01", Image, "an OpenEXR image"},
	{0, "GIF8", Image, "a GIF image"},
	{0, "II*\x00", Image, "a TIFF image"},
	{0, "MM\x00*", Image, "a TIFF image"},
	{0, "II+\x00", Image, "a TIFF image"},
	{0, "MM\x00+", Image, "a TIFF image"},
	{0, "8BPS", Image, "a Photoshop image"},
	{0, "gimp xcf", Image, "a GIMP image"},
	{0, "qoif", Image, "a QOI image"},
	{0, "\xff\x0a", Image, "a JPEG XL image"},
	{4, "JXL ", Image, "a JPEG XL image"},
	{4, "jP  ", Image, "a JPEG 2000 image"},
	{4, "ftypavi", Image, "an AVIF image"},
	{4, "ftyphei", Image, "a HEIF image"},
	{4, "ftypmif1", Image, "a HEIF image"},
	{0, "BM", Image, "a BMP image"},
	{-18, "TRUEVISION-XFILE", Image, "a TGA image"},

	{0, "PK\x03\x04", Other, "a zip archive, which must be unpacked first"},
	{0, "7z\xbc\xaf", Other, "a 7-Zip archive, which must be unpacked first"},
	{0, "Rar!", Other, "a RAR archive, which must be unpacked first"},
	{257, "ustar", Other, "a tar archive, which must be unpacked first"},
	{0, "\x1f\x8b", Other, "compressed with gzip"},
	{0, "\xfd7zXZ", Other, "compressed with xz"},
	{0, "\x28\xb5\x2f\xfd", Other, "compressed with Zstandard, as a Blender file may be"},
	{0, "UnityFS", Other, "a Unity asset bundle"},
	{0, "\xc1\x83\x2a\x9e", Other, "an Unreal asset"},
	{0, "%PDF", Other, "a PDF document"},
	{4, "ftyp", Other, "an MP4 video"},
	{8, "WAVE", Other, "a WAV sound"},
	{0, "OggS", Other, "an Ogg sound"},
	{0, "\x00\x05\x16\x07", Other, "the metadata that macOS keeps beside a file"},
}

// textKinds are tried in order on the start of a file. They are compiled only when a file is refused.
var textKinds = []struct {
	pattern string
	class   Class
	name    string
}{
	{`^; FBX|(?m)^FBXHeaderExtension:`, Model, "an FBX model"},
	{`^#usda`, Model, "a USD scene"},
	{`^ply\r?\n`, Model, "a PLY model"},
	{`^solid\b`, Model, "an STL model"},
	{`^#VRML`, Model, "a VRML scene"},
	{`(?s)^<.*<COLLADA|^<COLLADA`, Model, "a COLLADA model"},
	{`(?is)^(<.*)?<(!doctype html|html|head|body)\b`, Other, "an HTML page, as a failed download may be"},
	{`(?s)^(<.*)?<svg\b`, Image, "an SVG drawing"},
	{`^<\?xml`, Other, "an XML document"},
	{`(?m)^(mtllib\s|v\s+-?[\d.]+)`, Model, "a Wavefront OBJ model"},
	{`(?m)^newmtl\s`, Other, "the materials of a Wavefront OBJ model"},
	{`^P[1-7Ff]\s+[\d#W]`, Image, "a Netpbm image"},
}

func guess(data []byte) (Class, string) {
	for _, s := range signatures {
		at := s.offset
		if at < 0 {
			at += len(data)
		}
		if at >= 0 && at < len(data) && bytes.HasPrefix(data[at:], []byte(s.bytes)) {
			return s.class, s.name
		}
	}
	text := strings.TrimLeft(string(data[:min(len(data), 4096)]), "\ufeff \t\r\n")
	if strings.HasPrefix(text, "{") {
		return Other, "JSON, such as a glTF model"
	}
	for _, k := range textKinds {
		if regexp.MustCompile(k.pattern).MatchString(text) {
			return k.class, k.name
		}
	}
	if isBinarySTL(data) {
		return Model, "an STL model"
	}
	return Unknown, ""
}

// isBinarySTL goes by the length, as the format has no signature.
func isBinarySTL(data []byte) bool {
	const headerBytes, triangleBytes = 84, 50
	n := (len(data) - headerBytes) / triangleBytes
	return n > 0 && len(data) == headerBytes+n*triangleBytes &&
		slices.Equal(data[80:84], []byte{byte(n), byte(n >> 8), byte(n >> 16), byte(n >> 24)})
}

// Describe says in one line what a file seems to be, and what is read.
func Describe(data []byte) (Class, string) {
	class, name := guess(data)
	what := fmt.Sprintf("it starts with %q", data[:min(len(data), 16)])
	switch class {
	case Model, Image:
		what = "it seems to be " + name
	case Other:
		what += ", and seems to be " + name
	}
	return class, what + "; Plateau reads models in glTF 2.0 (.gltf, .glb), and images in PNG, JPEG, WebP, DDS, KTX2 and Radiance (.hdr)"
}
