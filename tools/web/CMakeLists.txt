find_package(httplib REQUIRED GLOBAL)
if(TABLUT_SANITIZE STREQUAL "thread")
  # ThreadSanitizer crashes in the thread that glibc starts for getaddrinfo_a.
  target_compile_options(httplib::httplib INTERFACE -UCPPHTTPLIB_USE_NON_BLOCKING_GETADDRINFO)
endif()

add_library(tablut_web answers.cc request.cc searches.cc server.cc)
target_link_libraries(tablut_web PUBLIC tablut_tools PRIVATE httplib::httplib)
# Nothing here is hot, and httplib is slow to optimise.
target_compile_options(tablut_web PRIVATE $<$<CONFIG:Release>:-O1>)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
tablut_embed(tablut_web page_files ${page})
