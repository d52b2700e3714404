# This trains, and so needs LibTorch.
set(training_tools bench/benchmarks.cc)

file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
list(FILTER tool_sources EXCLUDE REGEX "^(cli|web)/")
list(REMOVE_ITEM tool_sources ${training_tools})
add_library(tablut_tools ${tool_sources})
target_link_libraries(tablut_tools PUBLIC tablut_training)
target_include_directories(tablut_tools SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})

add_subdirectory(web)

if(NOT Torch_FOUND)
  return()
endif()

add_library(tablut_training_tools ${training_tools})
target_link_libraries(tablut_training_tools PUBLIC tablut_tools tablut_trainer)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
list(FILTER cli_sources EXCLUDE REGEX "_main.cc$")
add_library(tablut_cli ${cli_sources})
target_link_libraries(tablut_cli PUBLIC tablut_web tablut_training_tools CLI11::CLI11)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(tablut_cli PUBLIC $<$<CONFIG:Release>:-O1>)

add_executable(tablut cli/tablut_main.cc)
add_executable(tablut-selfplay cli/selfplay_main.cc)
add_executable(tablut-train cli/train_main.cc)
foreach(program IN ITEMS tablut tablut-selfplay tablut-train)
  target_link_libraries(${program} PRIVATE tablut_cli)
  install(TARGETS ${program})
endforeach()
