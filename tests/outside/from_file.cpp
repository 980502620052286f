#include <wend/io.hpp>

#include "walk.hpp"

int main() {
    wend::io::write_file("floor.obj", "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n").value();
    return walks_round_a_post(wend::io::load_ground("floor.obj").value()) ? 0 : 1;
}
