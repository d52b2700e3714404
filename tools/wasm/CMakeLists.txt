# A project of its own, for emcmake: the page with its engine in WebAssembly, as a folder of static
# files. `./dev site` builds it.
cmake_minimum_required(VERSION 3.25)
project(tablut_site LANGUAGES CXX)

set(TABLUT_PROGRAM "" CACHE FILEPATH "A native tablut, which exports the networks")
set(TABLUT_HEADERS "" CACHE PATH "Where fmt, toml++, nlohmann_json, Highway and Boost have theirs")
set(TABLUT_SITE ${PROJECT_BINARY_DIR}/site CACHE PATH "The folder to make")

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O3 -DNDEBUG -msimd128 -fwasm-exceptions -fexperimental-library -fno-math-errno
  -fopenmp-simd -idirafter${TABLUT_HEADERS})
add_compile_definitions(FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
include_directories(${root})

add_executable(tablut exports.cc without_hdf5.cc ${root}/models/table/kernels.cc)

# Compiles a folder as one file, less the sources that are named after it. The linker drops all that
# the page never reaches, and with it whatever would need HDF5 or a process.
function(add_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${root}/${folder} ${root}/${folder}/*.cc)
  list(REMOVE_ITEM sources ${ARGN})
  list(TRANSFORM sources PREPEND ${root}/${folder}/)
  string(MAKE_C_IDENTIFIER ${folder} name)
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(tablut PRIVATE ${name})
endfunction()

add_folder(core/base subprocess.cc)
add_folder(core)
add_folder(mcts)
add_folder(mcts/solver)
add_folder(mcts/solver/zones)
add_folder(models/store checkpoint_file.cc hdf5_file.cc)
add_folder(models/conv cuda_evaluator.cc cuda_packing.cc)
add_folder(models/table kernels.cc)
add_folder(models)
add_folder(models/exchange)
add_folder(tools/records)
add_folder(tools/analysis)
add_folder(tools/engine guide_model.cc progress_file.cc proof_time.cc)
add_folder(tools/engine/collection sources.cc standings.cc)
add_folder(tools/report chart.cc render.cc)
add_folder(tools/web books.cc library.cc library_folder.cc search_queue.cc server.cc)
# Nothing in these is hot, and they are most of the code.
foreach(name IN ITEMS core_base models_exchange tools_records tools_report tools_web)
  target_compile_options(${name} PRIVATE -Os)
endforeach()

include(${root}/core/cmake/library.cmake)
include(${root}/core/cmake/configs.cmake)
tablut_embed(tablut builtin_files ${configs})

set_target_properties(tablut PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TABLUT_SITE})
# The objects are optimised already, and -O0 finds the C library built.
target_link_options(tablut PRIVATE -O0 --strip-all -fwasm-exceptions --no-entry -sEXPORT_ES6
  -sENVIRONMENT=worker -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB
  -sEXPORTED_FUNCTIONS=_answer,_begin_search,_step_search,_cancel_search,_malloc,_free
  --js-library=${PROJECT_SOURCE_DIR}/imports.js
  -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,stringToNewUTF8)

set(files)
function(add_file name source)
  add_custom_command(OUTPUT ${TABLUT_SITE}/${name} DEPENDS ${source} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -f ${TABLUT_SITE}/${name}
    COMMAND ${ARGN} ${source} ${TABLUT_SITE}/${name})
  set(files ${files} ${TABLUT_SITE}/${name} PARENT_SCOPE)
endfunction()

set(page ${root}/tools/web/page)
file(GLOB scripts CONFIGURE_DEPENDS ${page}/*.html ${page}/*.css ${page}/*.js ${page}/*.svg page/*.js)
list(REMOVE_ITEM scripts ${page}/api.js)
foreach(script IN LISTS scripts)
  cmake_path(GET script FILENAME name)
  add_file(${name} ${script} ${CMAKE_COMMAND} -E copy)
endforeach()

file(GLOB networks CONFIGURE_DEPENDS ${root}/models/pretrained/*.h5)
foreach(network IN LISTS networks)
  cmake_path(GET network STEM name)
  add_file(networks/${name}.safetensors ${network} ${TABLUT_PROGRAM} export --half)
  list(APPEND names "\"${name}.safetensors\"")
endforeach()
list(JOIN names ", " names)
file(WRITE ${TABLUT_SITE}/networks/index.json "[${names}]\n")
add_custom_target(site ALL DEPENDS ${files})
