tablut_library(records USES run_data)
target_include_directories(tablut_records SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
