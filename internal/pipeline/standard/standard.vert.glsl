#include "plateau/v2/vertex.glsl"

void main() {
    writeVertex(readVertex());
}
