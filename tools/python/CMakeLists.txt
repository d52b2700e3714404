if(NOT TABLUT_TRAINING)
  message(FATAL_ERROR "TABLUT_PYTHON needs TABLUT_TRAINING, for self-play and the replay window")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module
  OPTIONAL_COMPONENTS Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_STRIP_TRAILING_WHITESPACE OUTPUT_VARIABLE nanobind_ROOT)
find_package(nanobind 2.9 CONFIG REQUIRED)

# Other compilers than ours warn of things in nanobind's own sources.
set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
file(GLOB sources CONFIGURE_DEPENDS *.cc)
nanobind_add_module(tablut_python STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(tablut_python PRIVATE tablut_engine tablut_experiments)
# The libraries' symbols stay inside, where no other module can take them for its own.
target_link_options(tablut_python PRIVATE LINKER:--exclude-libs,ALL)
add_dependencies(tablut_python tablut-onnx)
tablut_name_unity_file(tablut_python)

set(package ${PROJECT_BINARY_DIR}/python/tablut)
set_target_properties(tablut_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
  COMPILE_WARNING_AS_ERROR ${TABLUT_WERROR})

if(SKBUILD)
  install(TARGETS tablut_python tablut-onnx LIBRARY DESTINATION tablut COMPONENT python)
  set_property(TARGET tablut_python APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
else()
  set_property(TARGET tablut_python APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../../lib")
  # With build/python in PYTHONPATH, the package runs from the checkout.
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/tablut tablut/*.py*
    tablut/py.typed)
  file(MAKE_DIRECTORY ${package})
  foreach(file IN LISTS files)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/tablut/${file} ${package}/${file} SYMBOLIC)
  endforeach()
endif()
