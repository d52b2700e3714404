# What needs no LibTorch.
add_library(tablut_models
  checkpoint.cc cpu_evaluator.cc cpu_layers.cc cuda_packing.cc hdf5_file.cc planes.cc publish.cc
  weights.cc)
target_link_libraries(tablut_models PUBLIC tablut_mcts PRIVATE HighFive::HighFive)
target_compile_options(tablut_models PRIVATE -ffp-contract=fast -fopenmp-simd)
file(GLOB pretrained CONFIGURE_DEPENDS pretrained/*.h5)
tablut_embed(tablut_models pretrained_files ${pretrained})

add_library(tablut_torch device.cc network.cc network_evaluator.cc plain_evaluator.cc )
target_link_libraries(tablut_torch PUBLIC tablut_models PRIVATE ${TORCH_LIBRARIES})
if(TARGET torch_cuda)
  # LibTorch's compiler flags are for its own C++, so the kernel is kept apart from it.
  add_library(tablut_cuda cuda_evaluator.cc cuda_network.cu)
  target_link_libraries(tablut_cuda PUBLIC tablut_models PRIVATE CUDA::cudart)
  set_target_properties(tablut_cuda PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY Shared)
  target_link_libraries(tablut_torch PRIVATE tablut_cuda)
  target_compile_definitions(tablut_torch PRIVATE TABLUT_CUDA)
endif()
