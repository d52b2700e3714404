find_package(GTest 1.12 REQUIRED CONFIG)
include(GoogleTest)

add_library(tablut_test_support support/games.cc)
target_link_libraries(tablut_test_support PUBLIC tablut_mcts GTest::gmock_main)
target_compile_definitions(tablut_test_support
  PRIVATE TABLUT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
if(TABLUT_SANITIZE)
  target_compile_definitions(tablut_test_support PUBLIC TABLUT_SANITIZED)
endif()
# Tests spend their time in the libraries, and build much faster like this.
target_compile_options(tablut_test_support PUBLIC $<$<CONFIG:Release>:-O1>)

# The files whose tests need LibTorch or the programs, and those whose tests start threads.
set(with_libtorch "/(cli/.*|evaluator_test|flat_batch_test|learner_test|table_autograd_test|trainer_test)\\.cc$")
set(with_threads "/((claim|cpu_threads|match|pacer|self_play|server)_test|specimens)\\.cc$")

# One test program for a folder, linked with those of the libraries after its name that are built.
function(tablut_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "_main\\.cc$")
  if(NOT Torch_FOUND)
    list(FILTER sources EXCLUDE REGEX ${with_libtorch})
  endif()
  if(TABLUT_SANITIZE STREQUAL "thread")
    list(FILTER sources INCLUDE REGEX ${with_threads})
  endif()
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_NAME_IF_EXISTS:\\0>" OUTPUT_VARIABLE libraries)
  target_link_libraries(${folder}_tests PRIVATE tablut_test_support ${libraries})
  gtest_discover_tests(${folder}_tests
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

tablut_add_tests(core nlohmann_json::nlohmann_json)
tablut_add_tests(mcts)
tablut_add_tests(models tablut_models tablut_torch HighFive::HighFive hwy::hwy)
tablut_add_tests(training tablut_training tablut_trainer torch)
tablut_add_tests(tools tablut_web tablut_training_tools httplib::httplib HighFive::HighFive)
tablut_add_tests(fuzz tablut_tools)

# Only the fuzzer build can link it; in the others, this tells clang-tidy how to read it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer_main.cc fuzz/targets.cc)
target_link_libraries(fuzzer PRIVATE tablut_tools -fsanitize=fuzzer)

if(NOT Torch_FOUND)
  return()
endif()

target_compile_definitions(tools_tests PRIVATE TABLUT_PROGRAMS="$<TARGET_FILE_DIR:tablut>")
add_dependencies(tools_tests tablut tablut-selfplay tablut-train)

add_test(NAME Board.InABrowser
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/web/in_browser.sh $<TARGET_FILE:tablut>)
set_tests_properties(Board.InABrowser PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

add_test(NAME Docs.PythonReadsAShardAndACheckpoint
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python_example.sh $<TARGET_FILE:tablut>)
set_tests_properties(Docs.PythonReadsAShardAndACheckpoint PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME Install.ProgramsAndLibrariesWorkFromThePrefix
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
          -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
          -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -Dfmt_DIR=${fmt_DIR}
          -Dtomlplusplus_DIR=${tomlplusplus_DIR})
# That test builds it; this tells clang-tidy how.
add_executable(own_evaluator EXCLUDE_FROM_ALL example/own_evaluator.cc)
target_link_libraries(own_evaluator PRIVATE tablut_mcts)
