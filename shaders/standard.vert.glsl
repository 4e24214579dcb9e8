#include "plateau/v1/vertex.glsl"

void main() {
    writeVertex(readVertex());
}
