package rendertest

import "math"

// Decode returns the linear light of a level of sRGB.
func Decode(level uint8) float64 {
	v := float64(level) / 255
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// Mean is the mean linear light in one channel of a picture.
func (p Picture) Mean(channel int) (light float64) {
	for i := channel; i < len(p.Pix); i += 4 {
		light += Decode(p.Pix[i])
	}
	return light / float64(len(p.Pix)/4)
}
