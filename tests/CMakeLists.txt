find_package(GTest 1.12 REQUIRED CONFIG)
include(GoogleTest)

add_library(tablut_test_support support/games.cc)
target_link_libraries(tablut_test_support PUBLIC tablut_mcts GTest::gmock_main)
target_compile_definitions(tablut_test_support
  PRIVATE TABLUT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
# Tests spend their time in the libraries, and build much faster like this.
target_compile_options(tablut_test_support PUBLIC $<$<CONFIG:Release>:-O1>)

# One test program for a folder, linked with the libraries that follow its name.
function(tablut_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${folder}_tests PRIVATE tablut_test_support ${ARGN})
  gtest_discover_tests(${folder}_tests
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()

tablut_add_tests(core nlohmann_json::nlohmann_json)
tablut_add_tests(mcts)
tablut_add_tests(models tablut_torch HighFive::HighFive)
tablut_add_tests(training tablut_training)
tablut_add_tests(tools tablut_web httplib::httplib)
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
