tablut_library(experiments PARTS runs tune balance fair guide USES arena report training)
# The time goes into the libraries that it calls.
target_compile_options(tablut_experiments PRIVATE $<$<CONFIG:Release>:-O1>)
