// Package model makes the things that actors and layers draw: from glTF files, or from meshes and
// materials made in code.
//
// [Load] reads a file and uploads it in one call. To load during play, call
// [Decode] on any goroutine and pass the result to [Upload], which sends it
// under the renderer's budget for each frame. A [Loader] has the options for
// both. Once a model is uploaded, only its names, its rig and its keyframes
// stay on the host, and its triangles if it is pickable.
//
// A model holds its meshes and materials, and a material its textures, so each handle can be
// released as soon as the game has no more use for it. Apart from Decode, calls belong to the
// goroutine that drives the renderer.
package model
