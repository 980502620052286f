wend_test(iso
    SOURCES camera_test.cpp depth_test.cpp heights_test.cpp projection_test.cpp
    LINK wend::iso wend_scenes)
