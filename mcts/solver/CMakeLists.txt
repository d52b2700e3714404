tablut_library(solver USES mcts)
target_include_directories(tablut_solver SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
