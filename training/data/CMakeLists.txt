tablut_library(run_data USES exchange)
target_include_directories(tablut_run_data SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
