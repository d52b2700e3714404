add_library(tablut_models
  checkpoint.cc cpu_evaluator.cc cpu_layers.cc cuda_packing.cc hdf5_file.cc planes.cc weights.cc)
target_link_libraries(tablut_models PUBLIC tablut_mcts PRIVATE HighFive::HighFive)
target_compile_options(tablut_models PRIVATE -ffp-contract=fast -fopenmp-simd)
file(GLOB pretrained CONFIGURE_DEPENDS pretrained/*.h5)
tablut_embed(tablut_models pretrained_files ${pretrained})

# The choice between the CPU's evaluator and the GPU's. Neither uses LibTorch.
add_library(tablut_evaluators device.cc network_evaluator.cc)
target_link_libraries(tablut_evaluators PUBLIC tablut_models)
if(TARGET torch_cuda)
  add_library(tablut_cuda cuda_evaluator.cc cuda_network.cu)
  target_link_libraries(tablut_cuda PUBLIC tablut_models PRIVATE CUDA::cudart)
  set_target_properties(tablut_cuda PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY Shared)
  target_link_libraries(tablut_evaluators PRIVATE tablut_cuda)
  target_compile_definitions(tablut_evaluators PRIVATE TABLUT_CUDA)
endif()

if(Torch_FOUND)
  add_library(tablut_torch network.cc plain_evaluator.cc)
  target_link_libraries(tablut_torch PUBLIC tablut_evaluators PRIVATE ${TORCH_LIBRARIES})
endif()
