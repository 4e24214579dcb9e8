#version 450
// Shows the varying of moved.vert. A masked material loses its right half.
#include "plateau/v2/fragment.glsl"

layout(location = 10) in vec3 inPaint;

void main() {
    writeColor(inPaint, step(inUV.x, 0.5));
}
