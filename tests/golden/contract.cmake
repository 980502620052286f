# As CMAKE_PROJECT_INCLUDE, switches contraction on after Wend's own flags, to show that the hashes notice.
string(APPEND CMAKE_CXX_COMPILE_OBJECT " -ffp-contract=fast")
