add_library(tablut_mcts
  caching_evaluator.cc game_pool.cc gumbel.cc proof.cc puct.cc query_queue.cc tree.cc)
target_link_libraries(tablut_mcts PUBLIC tablut_core Threads::Threads)
target_compile_options(tablut_mcts PRIVATE -fopenmp-simd -fno-trapping-math)
