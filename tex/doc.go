// Package tex makes textures, render targets and environments.
//
// [Load] reads a file and uploads it in one call. To load during play, call
// [Decode] on any goroutine and pass the result to [Upload], which sends it
// under the renderer's budget for each frame. PNG, JPEG, WebP, DDS, KTX2 and
// Radiance files are told apart by their bytes.
//
// Texels have straight alpha, and the first row is the top. Apart from Decode and the methods of
// [Image], calls belong to the goroutine that drives the renderer.
package tex
