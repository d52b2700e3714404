# For find_package(tablut), which gives the targets tablut::core and tablut::mcts.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(tomlplusplus)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/tablut-targets.cmake)
