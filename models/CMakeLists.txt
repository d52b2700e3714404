set(cuda_sources conv/cuda_evaluator.cc conv/cuda_network.cu)
if(TABLUT_CUDA)
  set(cuda CUDA::cudart)
else()
  set(cuda EXCEPT ${cuda_sources})
endif()
tablut_library(models PARTS store interface conv table USES mcts PUBLIC nlohmann_json::nlohmann_json
  PRIVATE HighFive::HighFive hwy::hwy ${CMAKE_DL_LIBS} ${cuda})
set_target_properties(tablut_models PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY Shared)
target_compile_options(tablut_models PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=fast;-fopenmp-simd;-fno-math-errno;-fno-trapping-math>")
# The table family's kernels include themselves once for each instruction set.
set_source_files_properties(table/kernels.cc ${cuda_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

file(GLOB pretrained CONFIGURE_DEPENDS pretrained/*.h5)
tablut_embed(tablut_models pretrained_files ${pretrained})
file(GLOB guides CONFIGURE_DEPENDS guides/*.h5)
tablut_embed(tablut_models guide_files ${guides})
# So that other projects' programs find the plugin too.
target_link_options(tablut_models INTERFACE "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib>")
