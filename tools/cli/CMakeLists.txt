if(TABLUT_TRAINING)
  set(training PARTS bench book training USES experiments)
endif()
tablut_library(cli INTERNAL USES arena book web ${training} PUBLIC CLI11::CLI11)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(tablut_cli PRIVATE $<$<CONFIG:Release>:-O1>)
