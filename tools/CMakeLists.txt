add_library(tablut_tools
  analysis/analysis.cc
  arena/contestant.cc arena/engine_player.cc arena/even_book.cc arena/match.cc arena/openings.cc
  arena/player_spec.cc arena/rating_fit.cc arena/run_rater.cc arena/sprt.cc arena/statistics.cc
  arena/subprocess.cc
  baseline/alpha_beta.cc baseline/evaluation.cc
  bench/benchmarks.cc
  report/chart.cc report/run_report.cc)
target_link_libraries(tablut_tools PUBLIC tablut_training)

add_library(tablut_cli
  cli/analyze.cc cli/bench.cc cli/inspect.cc cli/match.cc cli/openings.cc cli/perft.cc cli/rate.cc
  cli/run.cc cli/selfplay.cc cli/show.cc cli/train.cc
  cli/flags.cc cli/match_report.cc cli/model.cc cli/output.cc cli/program.cc cli/progress.cc
  cli/training_report.cc)
target_link_libraries(tablut_cli PUBLIC tablut_tools CLI11::CLI11)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(tablut_cli PUBLIC $<$<CONFIG:Release>:-O1>)

add_executable(tablut cli/tablut_main.cc)
add_executable(tablut-selfplay cli/selfplay_main.cc)
add_executable(tablut-train cli/train_main.cc)
foreach(program IN ITEMS tablut tablut-selfplay tablut-train)
  target_link_libraries(${program} PRIVATE tablut_cli)
  install(TARGETS ${program})
endforeach()
