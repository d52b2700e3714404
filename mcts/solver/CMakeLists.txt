tablut_library(solver PARTS zones USES mcts)
target_include_directories(tablut_solver SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
