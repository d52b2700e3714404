# The server looks up no names. getaddrinfo_a needs another library before glibc 2.34, and
# ThreadSanitizer crashes in the thread that it starts.
target_compile_options(httplib::httplib INTERFACE -UCPPHTTPLIB_USE_NON_BLOCKING_GETADDRINFO)

tablut_library(web USES engine book report PRIVATE httplib::httplib)
target_include_directories(tablut_web SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
# httplib is slow to optimise.
target_compile_options(tablut_web PRIVATE $<$<CONFIG:Release>:-O1>)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
tablut_embed(tablut_web page_files ${page})
