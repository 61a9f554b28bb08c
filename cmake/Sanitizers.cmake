# Instruments the C and C++ code, except in targets that have the property BASALT_UNSANITIZED.
set(BASALT_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
if(BASALT_SANITIZE)
  set(flags -fsanitize=${BASALT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g1)
  set(wanted "$<AND:$<COMPILE_LANGUAGE:C,CXX>,$<NOT:$<BOOL:$<TARGET_PROPERTY:BASALT_UNSANITIZED>>>>")
  add_compile_options("$<${wanted}:${flags};-O1>")
  add_link_options(-fsanitize=${BASALT_SANITIZE})
endif()
