tablut_library(run_data USES exchange)
