add_library(tablut_store store/checkpoint_file.cc store/hdf5_file.cc store/weights.cc)
target_link_libraries(tablut_store PUBLIC tablut_core PRIVATE HighFive::HighFive)

add_library(tablut_conv
  conv/cpu_evaluator.cc conv/cpu_layers.cc conv/cuda_packing.cc conv/planes.cc conv/shape.cc)
target_link_libraries(tablut_conv PUBLIC tablut_mcts tablut_store)
target_compile_options(tablut_conv PRIVATE -ffp-contract=fast -fopenmp-simd)

add_library(tablut_table
  table/cpu_learner.cc table/family.cc table/features.cc table/kernels.cc table/parameters.cc
  table/patterns.cc table/shape.cc)
target_link_libraries(tablut_table PUBLIC tablut_mcts tablut_store PRIVATE hwy::hwy)
target_compile_options(tablut_table PRIVATE -fno-math-errno -fno-trapping-math)

# The table of families, and the choice of device. Nothing up to here uses LibTorch.
add_library(tablut_models checkpoint.cc conv/family.cc device.cc families.cc)
target_link_libraries(tablut_models PUBLIC tablut_conv tablut_table)
file(GLOB pretrained CONFIGURE_DEPENDS pretrained/*.h5)
tablut_embed(tablut_models pretrained_files ${pretrained})
if(TARGET torch_cuda)
  add_library(tablut_cuda conv/cuda_evaluator.cc conv/cuda_network.cu)
  target_link_libraries(tablut_cuda PUBLIC tablut_conv PRIVATE CUDA::cudart)
  set_target_properties(tablut_cuda PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY Shared)
  target_link_libraries(tablut_models PRIVATE tablut_cuda)
  target_compile_definitions(tablut_models PRIVATE TABLUT_CUDA)
endif()

if(Torch_FOUND)
  add_library(tablut_torch
    autograd/autograd_learner.cc autograd/flat_batch.cc autograd/module.cc
    autograd/plain_evaluator.cc autograd/repeated_work.cc conv/network.cc table/network.cc
    learners.cc)
  target_link_libraries(tablut_torch PUBLIC tablut_models PRIVATE ${TORCH_LIBRARIES})
  if(TARGET torch_cuda)
    target_compile_definitions(tablut_torch PRIVATE TABLUT_CUDA)
  endif()
endif()
