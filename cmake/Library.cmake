# libbasalt.
add_library(basalt INTERFACE)
add_library(Basalt::basalt ALIAS basalt)
target_include_directories(basalt INTERFACE ${PROJECT_SOURCE_DIR}/include)
