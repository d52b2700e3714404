find_package(GTest 1.12 REQUIRED CONFIG)
include(GoogleTest)

add_library(tablut_test_support support/games.cc)
tablut_name_unity_file(tablut_test_support)
target_link_libraries(tablut_test_support PUBLIC tablut_mcts GTest::gmock_main)
target_compile_definitions(tablut_test_support
  PRIVATE TABLUT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
if(TABLUT_SANITIZE)
  target_compile_definitions(tablut_test_support PUBLIC TABLUT_SANITIZED)
endif()
# Tests spend their time in the libraries, and build much faster like this.
target_compile_options(tablut_test_support PUBLIC $<$<CONFIG:Release>:-O1>)

# The files whose tests need LibTorch or the programs, and those whose tests start threads.
set(with_libtorch "/(cli/.*|checked_gpu_test|evaluator_test|learner_test|table_autograd_test|trainer_test)\\.cc$")
set(with_threads "/((claim|cpu_threads|keeper|library|match|pacer|replay|self_play|server|team|walkers|analyzer_threads)_test|specimens)\\.cc$")

# One test program for `folders`, if all the libraries after them are built.
function(tablut_add_tests name folders)
  list(TRANSFORM folders APPEND /*.cc)
  file(GLOB sources CONFIGURE_DEPENDS ${folders})
  list(FILTER sources EXCLUDE REGEX "_main\\.cc$")
  if(NOT Torch_FOUND)
    list(FILTER sources EXCLUDE REGEX ${with_libtorch})
  endif()
  if(TABLUT_SANITIZE STREQUAL "thread")
    list(FILTER sources INCLUDE REGEX ${with_threads})
  endif()
  foreach(library IN LISTS ARGN)
    if(NOT TARGET ${library})
      return()
    endif()
  endforeach()
  if(NOT sources)
    return()
  endif()
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  tablut_name_unity_file(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE tablut_test_support ${ARGN})
  gtest_discover_tests(${name}_tests
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

tablut_add_tests(core "core;core/base;mcts" tablut_mcts)
tablut_add_tests(search "mcts/solver;mcts/solver/zones;tools/arena/baseline" tablut_arena tablut_solver)
tablut_add_tests(models models tablut_models HighFive::HighFive hwy::hwy)
tablut_add_tests(exchange models/exchange tablut_exchange)
tablut_add_tests(torch models/torch tablut_torch)
tablut_add_tests(training training tablut_training)
tablut_add_tests(records tools/records tablut_records)
tablut_add_tests(engine "tools/analysis;tools/engine;tools/engine/collection;tools/engine/protocols"
  tablut_engine)
tablut_add_tests(book tools/book tablut_book)
tablut_add_tests(arena tools/arena tablut_arena)
tablut_add_tests(experiments "tools/experiments;tools/experiments/*;tools/report" tablut_experiments)
tablut_add_tests(web tools/web tablut_web httplib::httplib)
tablut_add_tests(cli tools/cli tablut_training tablut_records HighFive::HighFive)
tablut_add_tests(fuzz fuzz tablut_engine)

# Only the fuzzer build can link it; in the others, this tells clang-tidy how to read it.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer_main.cc fuzz/targets.cc)
set_target_properties(fuzzer PROPERTIES UNITY_BUILD OFF)
target_link_libraries(fuzzer PRIVATE tablut_engine -fsanitize=fuzzer)

if(NOT Torch_FOUND)
  return()
endif()

target_compile_definitions(cli_tests PRIVATE TABLUT_PROGRAMS="$<TARGET_FILE_DIR:tablut>")
# The program that TABLUT_TRAINING=OFF builds.
add_executable(tablut-player ../tools/cli/programs/player_main.cc)
target_link_libraries(tablut-player PRIVATE tablut_cli)
set_target_properties(tablut-player PROPERTIES UNITY_BUILD OFF
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(cli_tests tablut tablut-selfplay tablut-train)
add_dependencies(models_tests tablut-torch)
add_dependencies(training_tests tablut-torch)
# One test takes the place of LibTorch's allocator.
target_link_libraries(training_tests PRIVATE c10)

# `site` is the static site's folder, or - for tests that do not need it.
function(tablut_add_browser_test name browser site)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tools
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/web/in_browser.sh ${browser} $<TARGET_FILE:tablut> ${site} ${ARGN})
  # They are the longest, so they start first.
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 COST 200)
endfunction()
set(board_tests web/board.test.mjs web/learning.test.mjs web/explaining.test.mjs)
set(library_tests web/library.test.mjs web/as_played.test.mjs web/collection.test.mjs)
tablut_add_browser_test(Board.InABrowser chromium - ${board_tests})
tablut_add_browser_test(Board.InFirefox firefox - ${board_tests})
tablut_add_browser_test(Library.InABrowser chromium - ${library_tests})
tablut_add_browser_test(Library.InFirefox firefox - ${library_tests})
tablut_add_browser_test(Site.InABrowser chromium ${PROJECT_BINARY_DIR}/site web/site.test.mjs)
tablut_add_browser_test(Site.InFirefox firefox ${PROJECT_BINARY_DIR}/site web/site.test.mjs)
tablut_add_browser_test(Reports.InABrowser chromium - report/reports.test.mjs)

if(TABLUT_PYTHON)
  add_subdirectory(tools/python)
endif()

add_test(NAME Dev.FetchesCudaOnlyForAGpuThatCanUseIt
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/dev_gpu.sh ${PROJECT_SOURCE_DIR}/dev)

# The rest configure other projects, with the same tools as this one.
set(same_tools -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
  -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
  -Dfmt_DIR=${fmt_DIR} -Dtomlplusplus_DIR=${tomlplusplus_DIR})
list(JOIN CMAKE_PREFIX_PATH ":" prefixes)
function(tablut_add_script_test name script)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cmake/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "CMAKE=${CMAKE_COMMAND};READELF=${CMAKE_READELF};PREFIXES=${prefixes}")
endfunction()

get_property(rows GLOBAL PROPERTY TABLUT_ROWS)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/libraries.md "${rows}")
tablut_add_script_test(Docs.TheArchitectureHasTheLibrariesAsCMakeSeesThem
  libraries.sh ${CMAKE_CURRENT_BINARY_DIR}/libraries.md)
tablut_add_script_test(Build.AnIncludeAgainstTheOrderFailsABuildWithoutTraining
  layers.sh ${same_tools})
tablut_add_script_test(Build.ProgramsLoadNoLibTorchAndNothingFromTheCurrentFolder
  loading.sh ${PROJECT_BINARY_DIR})
tablut_add_script_test(Install.ProgramsAndLibrariesWorkFromThePrefix
  installed.sh ${PROJECT_BINARY_DIR} ${same_tools})
# That test builds them; this tells clang-tidy how.
add_library(examples OBJECT EXCLUDE_FROM_ALL
  example/analyse/analyse.cc example/own_evaluator/own_evaluator.cc)
target_link_libraries(examples PRIVATE tablut_engine)
set_target_properties(examples PROPERTIES UNITY_BUILD OFF)
# The same for the static site's sources.
add_library(site_sources OBJECT EXCLUDE_FROM_ALL ../tools/wasm/exports.cc ../tools/wasm/without_hdf5.cc)
target_link_libraries(site_sources PRIVATE tablut_web)
set_target_properties(site_sources PROPERTIES UNITY_BUILD OFF)
