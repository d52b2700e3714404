tablut_library(arena PARTS baseline USES analysis)
target_include_directories(tablut_arena SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
