# What needs no LibTorch.
add_library(tablut_models
  checkpoint.cc cpu_evaluator.cc cpu_layers.cc hdf5_file.cc planes.cc publish.cc weights.cc)
target_link_libraries(tablut_models PUBLIC tablut_mcts PRIVATE HighFive::HighFive)
target_compile_options(tablut_models PRIVATE -ffp-contract=fast -fopenmp-simd)

add_library(tablut_torch device.cc network.cc network_evaluator.cc plain_evaluator.cc tensor_batch.cc)
target_link_libraries(tablut_torch PUBLIC tablut_models PRIVATE ${TORCH_LIBRARIES})
if(TARGET torch_cuda)
  target_sources(tablut_torch PRIVATE cuda_evaluator.cc)
  target_compile_definitions(tablut_torch PRIVATE TABLUT_CUDA)
endif()
