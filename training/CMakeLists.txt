add_library(tablut_training
  data/claim.cc data/game_record.cc data/json_lines.cc data/process.cc data/run_checkpoints.cc
  data/run_directory.cc data/run_status.cc data/shard.cc data/shard_post.cc
  learner/metrics.cc learner/replay_feed.cc learner/replay_window.cc learner/training_options.cc
  selfplay/pacer.cc selfplay/self_play.cc selfplay/starts.cc selfplay/worker_loop.cc
  run_config.cc run_setup.cc slurm_options.cc)
target_link_libraries(tablut_training PUBLIC tablut_evaluators nlohmann_json::nlohmann_json)

if(Torch_FOUND)
  add_library(tablut_learner learner/learner.cc learner/repeated_work.cc)
  target_link_libraries(tablut_learner PUBLIC tablut_torch PRIVATE ${TORCH_LIBRARIES})
  if(TARGET torch_cuda)
    target_compile_definitions(tablut_learner PRIVATE TABLUT_CUDA)
  endif()

  add_library(tablut_trainer learner/trainer.cc stages.cc)
  target_link_libraries(tablut_trainer PUBLIC tablut_training tablut_learner)
endif()
