# Reads and writes matrix files, for the programs and the tests. It does not need libbasalt.
find_package(ZLIB REQUIRED)
add_library(basalt_matrix_files STATIC
  csv_reader.cpp csv_row.cpp gzip_stream.cpp matrix_file.cpp matrix_market_reader.cpp npy_reader.cpp
  record_files.cpp text_lines.cpp writers.cpp)
target_include_directories(basalt_matrix_files PUBLIC
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(basalt_matrix_files PRIVATE ZLIB::ZLIB)

pkg_check_modules(containers QUIET IMPORTED_TARGET GLOBAL libzip matio)
if(containers_FOUND)
  target_sources(basalt_matrix_files PRIVATE mat_reader.cpp npz_reader.cpp)
  target_link_libraries(basalt_matrix_files PRIVATE PkgConfig::containers)
else()
  message(STATUS "Basalt: libzip or matio was not found, so .npz and .mat files cannot be read")
  target_sources(basalt_matrix_files PRIVATE no_containers.cpp)
endif()
