cmake_minimum_required(VERSION 3.25)
project(own_evaluator LANGUAGES CXX)

find_package(tablut 0.2 REQUIRED)

add_executable(own_evaluator own_evaluator.cc)
target_link_libraries(own_evaluator PRIVATE tablut::mcts)
