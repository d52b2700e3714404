add_library(tablut_learner learner/learner.cc learner/repeated_work.cc)
target_link_libraries(tablut_learner PUBLIC tablut_torch PRIVATE ${TORCH_LIBRARIES})
if(TARGET torch_cuda)
  target_compile_definitions(tablut_learner PRIVATE TABLUT_CUDA)
endif()

add_library(tablut_training
  data/game_record.cc data/json_lines.cc data/run_directory.cc data/shard.cc
  learner/metrics.cc learner/replay_feed.cc learner/replay_window.cc learner/trainer.cc
  learner/training_options.cc
  selfplay/self_play.cc selfplay/starts.cc
  run_config.cc run_setup.cc stages.cc)
target_link_libraries(tablut_training PUBLIC tablut_learner nlohmann_json::nlohmann_json)
