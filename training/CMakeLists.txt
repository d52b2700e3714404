add_library(tablut_training
  data/claim.cc data/game_record.cc data/json_lines.cc data/process.cc data/run_checkpoints.cc
  data/run_directory.cc data/run_origin.cc data/run_status.cc data/shard.cc data/shard_post.cc
  learner/metrics.cc learner/replay_feed.cc learner/replay_window.cc learner/training_options.cc
  selfplay/pacer.cc selfplay/self_play.cc selfplay/starts.cc selfplay/worker_loop.cc
  config_sources.cc run_config.cc run_setup.cc slurm_options.cc)
target_link_libraries(tablut_training PUBLIC tablut_models nlohmann_json::nlohmann_json)

if(Torch_FOUND)
  add_library(tablut_trainer learner/distil.cc learner/trainer.cc stages.cc whole_run.cc)
  target_link_libraries(tablut_trainer PUBLIC tablut_training tablut_torch)
endif()
