# What the scripts here share. They take PAGES, a list of Markdown files.

# Reads a page with plain line ends, and one before its first line and after its last.
function(read_page page out)
    file(READ "${page}" text)
    string(REPLACE "\r" "" text "${text}")
    set(${out} "\n${text}\n" PARENT_SCOPE)
endfunction()

# Splits text into a list of its lines. A list cannot hold ; [ ] or \, so they become , { } and /.
function(split_lines text out)
    string(REPLACE ";" "," text "${text}")
    string(REPLACE "[" "{" text "${text}")
    string(REPLACE "]" "}" text "${text}")
    string(REPLACE "\\" "/" text "${text}")
    string(REPLACE "\n" ";" text "${text}")
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

# A page as such a list, in which item n is line n.
function(read_lines page out)
    read_page("${page}" text)
    split_lines("${text}" lines)
    set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Fails the script at its end. The line is not wrapped, as the text of an error would be.
function(report page line fault)
    message(NOTICE "${page}:${line}: ${fault}")
    set_property(GLOBAL PROPERTY faulty TRUE)
endfunction()

function(fail_if_reported)
    get_property(faulty GLOBAL PROPERTY faulty)
    if(faulty)
        message(FATAL_ERROR "The manual needs mending.")
    endif()
endfunction()
