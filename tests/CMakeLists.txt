find_package(GTest 1.12 REQUIRED CONFIG)
include(GoogleTest)

add_library(tablut_test_support support/games.cc)
target_link_libraries(tablut_test_support PUBLIC tablut_mcts GTest::gmock_main)
target_compile_definitions(tablut_test_support
  PRIVATE TABLUT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# Tests spend their time in the libraries, and build much faster like this.
target_compile_options(tablut_test_support PUBLIC $<$<CONFIG:Release>:-O1>)

# One test program for a folder.
function(tablut_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  list(TRANSFORM arg_SOURCES PREPEND ${folder}/)
  add_executable(${folder}_tests ${arg_SOURCES})
  set_target_properties(${folder}_tests
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${folder}_tests PRIVATE tablut_test_support ${arg_LIBRARIES})
  gtest_discover_tests(${folder}_tests
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()

tablut_add_tests(core
  SOURCES game_test.cc notation_test.cc plain_model.cc rules_test.cc tactics_test.cc
  LIBRARIES nlohmann_json::nlohmann_json)
tablut_add_tests(mcts SOURCES game_pool_test.cc search_test.cc)
tablut_add_tests(models
  SOURCES checkpoint_test.cc evaluator_test.cc planes_test.cc
  LIBRARIES tablut_torch HighFive::HighFive)
tablut_add_tests(training
  SOURCES data_test.cc learner_test.cc replay_test.cc run_setup_test.cc self_play_test.cc
  LIBRARIES tablut_training)
tablut_add_tests(tools
  SOURCES alpha_beta_test.cc analysis_test.cc commands_test.cc match_test.cc program_runner.cc
          rating_test.cc statistics_test.cc training_commands_test.cc
  LIBRARIES tablut_tools)
target_compile_definitions(tools_tests PRIVATE TABLUT_PROGRAMS="$<TARGET_FILE_DIR:tablut>")
add_dependencies(tools_tests tablut tablut-selfplay tablut-train)
