# Sets `owner` to the Debian package that installed a path, and `licence` to its copyright file.
# `licence` is empty for a path that came from elsewhere.
function(find_debian_licence path)
  file(REAL_PATH ${path} path)
  # dpkg knows some files by their names from before /lib was merged into /usr.
  string(REGEX REPLACE "^/usr/" "/" unmerged ${path})
  execute_process(COMMAND dpkg-query --search ${path} ${unmerged} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX REPLACE "[:,].*" "" owner "${owner}")
  set(licence /usr/share/doc/${owner}/copyright)
  if(NOT EXISTS ${licence})
    set(licence "")
  endif()
  return(PROPAGATE owner licence)
endfunction()
